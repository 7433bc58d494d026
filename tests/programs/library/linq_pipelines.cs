// Every operator gives the same items whether it is enumerated or drained, whatever kind of sequence it reads.

void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));
string R(Func<object> f)
{
    try { return f()?.ToString() ?? "null"; } catch (Exception e) { return e.GetType().Name + ": " + e.Message; }
}
string S<T>(IEnumerable<T> xs) => "[" + string.Join(",", xs) + "]";
IEnumerable<int> Lazy(int[] xs) { foreach (int x in xs) yield return x; }
int[] data = [5, 3, 8, 3, 1, 9, 2, 8];
IEnumerable<int>[] sources =
[
    data, data.ToList(), Lazy(data), new LinkedList<int>(data), data.Select(x => x), data.Prepend(0).Skip(1),
    data.GroupBy(_ => 0).First(),
];
void Check<T>(string name, Func<IEnumerable<int>, IEnumerable<T>> query)
{
    var results = new HashSet<string>();
    foreach (var q in sources.Select(query))
    {
        var pulled = new List<T>();
        foreach (T item in q) pulled.Add(item);
        results.UnionWith(
            [S(pulled), S(q.ToArray()), S(q.ToList()), S(Enumerable.Range(0, q.Count()).Select(i => q.ElementAt(i)))]);
        if (q.Any() && !(Equals(q.First(), pulled[0]) && Equals(q.Last(), pulled[^1]))) results.Add("ends differ");
    }
    Console.WriteLine(name + " " + string.Join(" ", results));
}
Check("slices", s => s.Skip(1).Take(6).Skip(2).Take(9));
Check("empty slice", s => s.Take(3).Skip(5));
Check("ranges", s => s.Take(1..^2).Concat(s.Take(^3..^1)).Concat(s.Take(^20..2)));
Check("ends", s => s.TakeLast(3).Concat(s.SkipLast(6)).Concat(s.TakeLast(0)));
Check(
    "indexed", s =>
        s.Where((x, i) => x > i).Select((x, i) => x * i).SkipWhile((_, i) => i < 1).TakeWhile((x, i) => i < 3));
Check("take inside concat", s => s.Take(2).Concat(s.TakeWhile(x => x > 2)).Append(7).Take(7));
Check("flatten", s => s.SelectMany(x => Enumerable.Repeat(x, x % 3)).Take(6));
Check("pairs", s => s.Take(3).SelectMany((x, i) => new[] { i, x }, (x, y) => x - y));
Check("zip", s => s.Zip(s.Skip(1), s.Skip(4)));
Check("sets", s => s.Union([7, 5]).Except([9]).Intersect([7, 1, 3, 3]));
Check("keys", s => s.DistinctBy(x => x % 4).UnionBy([4, 6], x => x % 5).ExceptBy([0], x => x % 8));
Check("best three", s => s.Index().OrderByDescending(p => p.Item).Take(3));
Check(
    "sorted slice", s =>
        s.Index().OrderBy(p => p.Item % 2).ThenByDescending(p => p.Item).Select(p => p.Index).Skip(2).Take(4));
Check("groups", s => s.GroupBy(x => x % 3, x => -x, (key, xs) => key + S(xs)));
Check("tallies", s => s.CountBy(x => x).Concat(s.AggregateBy(x => x % 2, 100, (t, x) => t - x)));
Check(
    "joins", s =>
        s.Take(3).LeftJoin(s, x => x, y => y + 2, (x, y) => (x, y)).Concat(
            s.RightJoin([3, 4], x => x, y => y, (x, y) => (x, y))));
Check("group join", s => s.Take(2).GroupJoin(s, x => x, y => y, (x, ys) => x + S(ys)));
Check("reverse", s => s.Reverse().Chunk(3).Select(S).DefaultIfEmpty("none"));

IEnumerable<int> deep = data, appended = [];
for (int i = 0; i < 300; i++) deep = deep.Select(x => x + 1).Where(x => x > 0);
for (int i = 0; i < 2000; i++) appended = i % 2 == 0 ? appended.Append(i) : appended.Prepend(i);
IEnumerable<int> Tree(int depth) =>
    depth == 0 ? [1] : Enumerable.Repeat(depth, depth % 50 == 0 ? 2 : 1).SelectMany(d => Tree(d - 1));
Console.WriteLine($"{deep.Sum()} {appended.Count()} {appended.First()} {appended.Sum()} {Tree(120).Sum()}");

var random = new Random(4);
var rows = Enumerable.Range(0, 300).Select(
    i =>
        (Id: i, Small: random.Next(-3, 4), Wide: (uint)random.NextInt64(1L << 32), Name: "n" + random.Next(9)))
    .ToList();
int Digest(IEnumerable<int> ids) => ids.Aggregate(0, (hash, id) => hash * 31 + id);
Console.WriteLine(
    Digest(rows.OrderByDescending(r => r.Small).ThenBy(r => r.Name, StringComparer.Ordinal).Select(r => r.Id)));
Console.WriteLine(
    Digest(rows.OrderBy(r => r.Wide).Select(r => r.Id)) + " "
        + Digest(rows.OrderByDescending(r => r.Wide).Select(r => r.Id).Take(40)));
Console.WriteLine(
    rows.OrderBy(r => r.Small).Last().Id + " " + rows.OrderBy(r => r.Small).ElementAt(20).Id + " "
        + rows.MaxBy(r => r.Small).Id);

double[] reals = [double.NaN, -0.0, 0.0, double.NegativeInfinity, 1, Math.BitIncrement(1), -2.5, double.MaxValue];
long[] wholes = [long.MinValue, -1, 0, 1, 2, long.MaxValue];
Show(
    Digest(rows.OrderBy(r => reals[r.Wide % 8]).Select(r => r.Id)),
    Digest(rows.OrderByDescending(r => (float)reals[r.Wide % 8]).ThenBy(r => r.Small).Select(r => r.Id)),
    Digest(rows.OrderBy(r => wholes[r.Wide % 6]).ThenByDescending(r => (ulong)wholes[r.Id % 6]).Select(r => r.Id)));

double[] odd = [1, double.NaN, -1];
int?[] gaps = [null, 4, null, 1];
int[] none = [];
Show(
    odd.Min(), odd.Max(), gaps.Min(), gaps.Sum(), gaps.Average(), gaps.Take(1).Max() == null,
    new[] { 0.1f, 0.2f, 0.7f }.Average(), new[] { 1.10m, 2m }.Average());
Show(
    new[] { long.MaxValue / 2, 3 }.Average(), new[] { int.MaxValue, int.MaxValue }.Average(),
    new[] { "b", null, "a" }.Min(), new[] { 1u, uint.MaxValue }.Max());
Console.WriteLine(
    S(Enumerable.Sequence(1, 10, 4)) + S(Enumerable.Sequence<byte>(250, 255, 3))
        + S(Enumerable.InfiniteSequence(1.0, -0.5).Take(3)));
Console.WriteLine(
    S(new object[] { 1, "a", null, 2 }.OfType<int>()) + S(data.ToLookup(x => x > 4 ? "big" : null)[null])
        + data.Shuffle().Order().SequenceEqual(data.Order()));
Func<object>[] failures =
[
    () => none.Max(), () => none.Average(), () => data.First(x => x > 9), () => data.Single(x => x == 3),
    () => Lazy(data).ElementAt(8), () => new[] { int.MaxValue, 1 }.Sum(), () => data.ToDictionary(x => x),
    () => data.Cast<string>().First(), () => new object[] { new(), new() }.Order().ToList(), () => data.ElementAt(^2),
    () => data.Where((Func<int, bool>)null),
];
foreach (Func<object> f in failures) Console.WriteLine(R(f));
var changing = new List<int> { 1, 2 };
Console.WriteLine(R(() => changing.Where(x => { changing.Add(x); return true; }).First() + changing.Count));
