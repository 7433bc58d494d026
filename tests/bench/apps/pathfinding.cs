// A* on a grid with a priority queue and hashed points, and a flood fill over a two-dimensional array.
using System.Diagnostics;

readonly record struct Point(int X, int Y);

sealed class Map
{
    readonly byte[,] cost;

    public Map(int size)
    {
        Size = size;
        cost = new byte[size, size];
        var random = new Random(7);
        for (int y = 0; y < size; y++)
            for (int x = 0; x < size; x++)
                cost[y, x] = (byte)(random.Next(5) == 0 ? 0 : random.Next(1, 6));
    }

    public int Size { get; }
    public int this[Point point] => cost[point.Y, point.X];

    public IEnumerable<Point> Neighbours(Point point)
    {
        if (point.X > 0) yield return point with { X = point.X - 1 };
        if (point.Y > 0) yield return point with { Y = point.Y - 1 };
        if (point.X < Size - 1) yield return point with { X = point.X + 1 };
        if (point.Y < Size - 1) yield return point with { Y = point.Y + 1 };
    }
}

static class Program
{
    static readonly Map World = new(160);

    static int Route(Point start, Point goal)
    {
        var open = new PriorityQueue<Point, int>();
        var best = new Dictionary<Point, int> { [start] = 0 };
        open.Enqueue(start, 0);
        while (open.TryDequeue(out Point current, out _))
        {
            if (current == goal) return best[current];
            foreach (Point next in World.Neighbours(current))
            {
                if (World[next] == 0) continue;
                int cost = best[current] + World[next];
                if (best.TryGetValue(next, out int known) && known <= cost) continue;
                best[next] = cost;
                open.Enqueue(next, cost + Math.Abs(next.X - goal.X) + Math.Abs(next.Y - goal.Y));
            }
        }
        return -1;
    }

    static int Reachable(Point start)
    {
        var seen = new bool[World.Size, World.Size];
        var queue = new Queue<Point>([start]);
        int count = 0;
        while (queue.TryDequeue(out Point current))
            foreach (Point next in World.Neighbours(current))
                if (World[next] != 0 && !seen[next.Y, next.X])
                {
                    seen[next.Y, next.X] = true;
                    count++;
                    queue.Enqueue(next);
                }
        return count;
    }

    static string Round()
    {
        var random = new Random(11);
        long length = 0, area = 0;
        for (int i = 0; i < 70; i++)
        {
            Point start = new(random.Next(World.Size), random.Next(World.Size));
            length += Route(start, new Point(random.Next(World.Size), random.Next(World.Size)));
            area += Reachable(start);
        }
        return $"length={length} area={area}";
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
