// Where equal keys land in a sort, and the order in which hashed collections give their items back.
var random = new Random(3);
foreach (int length in new[] { 2, 3, 9, 16, 17, 100, 2000 })
{
    int[] keys = Enumerable.Range(0, length).Select(_ => random.Next(length / 3 + 1)).ToArray();
    var positions = Enumerable.Range(0, length).ToList();
    positions.Sort((a, b) => keys[a] - keys[b]);
    int[] items = Enumerable.Range(0, length).ToArray();
    Array.Sort((int[])keys.Clone(), items);
    Array.Sort(keys);
    Console.WriteLine($"{length} {Digest(positions)} {Digest(items)} {Digest(keys)} {Array.BinarySearch(keys, 1)}");
}

// An order that is made up as the sort asks for it drives quicksort deep enough to fall back on a heap.
int[] rank = Enumerable.Repeat(int.MaxValue, 600).ToArray();
int settled = 0, candidate = 0;
int[] hard = Enumerable.Range(0, rank.Length).ToArray();
Array.Sort(hard, (a, b) =>
{
    if (rank[a] == int.MaxValue && rank[b] == int.MaxValue)
    {
        rank[a == candidate ? a : b] = settled++;
    }

    candidate = rank[a] == int.MaxValue ? a : rank[b] == int.MaxValue ? b : candidate;
    return rank[a].CompareTo(rank[b]);
});
Console.WriteLine($"{Digest(hard)} {settled}");

double[] odd = [2, double.NaN, -1, double.PositiveInfinity, double.NaN, 0];
Array.Sort(odd);
sbyte[] tiny = [5, -128, 127, 0, -1];
Array.Sort(tiny);
Console.WriteLine($"{string.Join(' ', odd)} | {string.Join(' ', tiny)}");

var map = new Dictionary<int, int>();
var set = new HashSet<string>();
var queue = new Queue<int>();
for (int step = 0; step < 3000; step++)
{
    int key = random.Next(200);
    if (random.Next(5) < 2)
    {
        map.Remove(key);
        set.Remove($"item number {key}");
        queue.TryDequeue(out _);
    }
    else
    {
        map[key] = step;
        set.Add($"item number {key}");
        queue.Enqueue(key);
    }
}

Console.WriteLine($"{Digest(map)} {Digest(set)} {Digest(queue)} {Digest(new Stack<int>(queue))}");
map.TrimExcess();
map[-1] = 0;
Console.WriteLine(Digest(map.Keys));

var letters = new HashSet<char>("abcdef");
letters.SymmetricExceptWith("bxdyx");
letters.IntersectWith("yxfeca");
letters.UnionWith("pq");
Console.WriteLine(
    $"{string.Concat(letters)} {letters.IsProperSupersetOf("aa")} {letters.IsSubsetOf("a")} {letters.Overlaps("zq")}");

static string Digest<T>(IEnumerable<T> items) =>
    string.Join(',', items).Aggregate(1u, (hash, c) => hash * 31 + c).ToString("x8");
