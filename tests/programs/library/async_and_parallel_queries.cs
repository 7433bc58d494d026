// The query operators of async sequences, and of parallel queries.
async IAsyncEnumerable<int> Numbers()
{
    try { for (int i = 1; i <= 9; i++) { await Task.Yield(); yield return i; } }
    finally { Console.Write("/ "); }
}
string S<T>(IEnumerable<T> items) => "[" + string.Join(",", items) + "]";
var odd = Numbers().Where(n => n % 2 == 1).Skip(1).Take(2);
Console.WriteLine(S(await odd.Concat(odd).Append(0).ToListAsync()));
var doubled = Numbers().Select(async (int n, CancellationToken _) => await Task.FromResult(2 * n));
Console.WriteLine(S(await doubled.Chunk(4).Select(S).ToArrayAsync()));
Console.WriteLine(S(await Numbers().GroupBy(n => n % 3).OrderBy(g => g.Key).SelectMany(g => g).ToArrayAsync()));
Console.WriteLine($"{await Numbers().SumAsync()} {await Numbers().FirstAsync(n => n > 3)} {await odd.LastAsync()}");
Console.WriteLine($"{await Numbers().AllAsync(n => n < 5)} {await odd.CountAsync()} {await odd.MaxAsync()}");
try { await odd.SingleAsync(); } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }

var squares = Enumerable.Range(1, 1000).AsParallel().AsOrdered().WithDegreeOfParallelism(3).Select(n => n * n);
long total = 0;
squares.Where(n => n % 7 == 0).ForAll(n => Interlocked.Add(ref total, n));
Console.WriteLine($"{S(squares.Take(4))} {squares.Sum()} {squares.Count(n => n < 100)} {total}");
try { squares.Select(n => 1 / (n - 9)).ToList(); }
catch (AggregateException e) { Console.WriteLine(e.InnerException.GetType().Name); }
