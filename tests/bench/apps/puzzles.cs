// Dynamic programming and search: edit distance, a knapsack, an image blur, the game of life and a sudoku solver.
using System.Diagnostics;
using System.Numerics;

static class Program
{
    static int EditDistance(string a, string b)
    {
        var table = new int[a.Length + 1, b.Length + 1];
        for (int i = 0; i <= a.Length; i++) table[i, 0] = i;
        for (int j = 0; j <= b.Length; j++) table[0, j] = j;
        for (int i = 1; i <= a.Length; i++)
            for (int j = 1; j <= b.Length; j++)
            {
                int change = table[i - 1, j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                table[i, j] = Math.Min(change, Math.Min(table[i - 1, j], table[i, j - 1]) + 1);
            }
        return table[a.Length, b.Length];
    }

    static long Knapsack(Random random, int capacity)
    {
        var best = new long[capacity + 1];
        for (int item = 0; item < 1200; item++)
        {
            int weight = random.Next(20, 400), value = random.Next(1000);
            for (int room = capacity; room >= weight; room--) best[room] = Math.Max(best[room], best[room - weight] + value);
        }
        return best[capacity];
    }

    static float Blur(int width, int height)
    {
        float[] image = new float[width * height], blurred = new float[width * height];
        for (int i = 0; i < image.Length; i++) image[i] = i * 7919 % 256;
        for (int pass = 0; pass < 120; pass++, (image, blurred) = (blurred, image))
            for (int y = 1; y < height - 1; y++)
                for (int x = 1; x < width - 1; x++)
                {
                    int at = y * width + x;
                    blurred[at] = (image[at - 1] + image[at + 1] + image[at - width] + image[at + width]) * 0.25f;
                }
        return image[image.Length / 2 + width / 2];
    }

    static int Life(Random random, int size)
    {
        bool[][] cells = [.. Enumerable.Range(0, size).Select(_ => Enumerable.Range(0, size).Select(_ => random.Next(3) == 0).ToArray())];
        for (int generation = 0; generation < 60; generation++)
        {
            var next = new bool[size][];
            for (int y = 0; y < size; y++)
            {
                next[y] = new bool[size];
                for (int x = 0; x < size; x++)
                {
                    int around = 0;
                    for (int dy = -1; dy <= 1; dy++)
                        for (int dx = -1; dx <= 1; dx++)
                            if ((dx != 0 || dy != 0) && cells[(y + dy + size) % size][(x + dx + size) % size]) around++;
                    next[y][x] = around == 3 || around == 2 && cells[y][x];
                }
            }
            cells = next;
        }
        return cells.Sum(row => row.Count(cell => cell));
    }

    static int Solutions(int[] rows, int[] columns, int[] boxes, int cell, ref int budget)
    {
        if (cell == 81) return 1;
        int row = cell / 9, column = cell % 9, box = row / 3 * 3 + column / 3, found = 0;
        for (int free = ~(rows[row] | columns[column] | boxes[box]) & 511; free != 0 && budget-- > 0; free &= free - 1)
        {
            int bit = 1 << BitOperations.TrailingZeroCount(free);
            rows[row] ^= bit; columns[column] ^= bit; boxes[box] ^= bit;
            found += Solutions(rows, columns, boxes, cell + 1, ref budget);
            rows[row] ^= bit; columns[column] ^= bit; boxes[box] ^= bit;
        }
        return found;
    }

    static string Round()
    {
        var random = new Random(9);
        string Word() => new([.. Enumerable.Range(0, 400).Select(_ => (char)random.Next('a', 'e'))]);
        int distance = Enumerable.Range(0, 60).Sum(_ => EditDistance(Word(), Word())), budget = 2_000_000;
        return $"distance={distance} value={Knapsack(random, 20000)} pixel={Blur(500, 300):F3} alive={Life(random, 128)} " +
            $"solutions={Solutions(new int[9], new int[9], new int[9], 0, ref budget)}";
    }

    static void Main()
    {
        double best = double.MaxValue;
        for (int i = 1; i <= 6; i++)
        {
            var watch = Stopwatch.StartNew();
            string result = Round();
            best = Math.Min(best, watch.Elapsed.TotalMilliseconds);
            Console.WriteLine($"round {i}: {result}");
        }
        Console.Error.WriteLine($"best_ms={best:F2}");
    }
}
