using System.Collections;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Linq;

/// <summary>A sequence whose projections and filters run on several threads. It always keeps its order.</summary>
public class ParallelQuery<T> : IEnumerable<T>
{
    // Batches start small, so that a query that ends early does little needless work.
    private const int LargestBatch = 1 << 16;

    internal readonly ParallelOptions Options;
    private readonly IEnumerable<T> source;

    internal ParallelQuery(IEnumerable<T> source, ParallelOptions options) =>
        (this.source, Options) = (source, options);

    public IEnumerator<T> GetEnumerator() => source.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    internal ParallelQuery<TResult> Then<TResult>(Func<IEnumerable<T>, IEnumerable<TResult>> query) =>
        new(query(source), Options);

    internal IEnumerable<TResult> Project<TResult>(Func<T, TResult> selector)
    {
        using IEnumerator<T> items = source.GetEnumerator();
        var batch = new List<T>();
        for (int size = 64; ; size = Math.Min(4 * size, LargestBatch))
        {
            batch.Clear();
            while (batch.Count < size && items.MoveNext())
            {
                batch.Add(items.Current);
            }

            var results = new TResult[batch.Count];
            Parallel.For(0, results.Length, Options, i => results[i] = selector(batch[i]));
            foreach (TResult result in results)
            {
                yield return result;
            }

            if (results.Length < size)
            {
                yield break;
            }
        }
    }
}
