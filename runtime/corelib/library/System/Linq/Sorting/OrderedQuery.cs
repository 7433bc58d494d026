using System.Collections.Generic;

namespace System.Linq;

/// <summary>A stable sort of a source, of which only the first <paramref name="limit"/> items are wanted.</summary>
internal sealed class OrderedQuery<T>(IEnumerable<T> source, SortKey<T> lastKey, int limit)
    : DeferredQuery<T>, IOrderedEnumerable<T>
{
    public override int KnownCount => Math.Min(Source.KnownCount(source), limit);

    public override Query<T> Limit(int count) => new OrderedQuery<T>(source, lastKey, Math.Min(count, limit));

    public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(
        Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending) =>
        new OrderedQuery<T>(source, new SortKey<T, TKey>(lastKey, keySelector, comparer, descending), limit);

    public override T[] Compute()
    {
        BufferSink<T> buffer = Source.Buffer(source);
        var items = new ReadOnlySpan<T>(buffer.Items, 0, buffer.Count);
        KeyColumn column = lastKey.Evaluate(items);
        Span<int> order = column.Candidates(limit);
        column.Sort(order);
        var sorted = new T[Math.Min(order.Length, limit)];
        for (int i = 0; i < sorted.Length; i++)
        {
            Bulk.At(sorted, i) = items[order[i]];
        }

        return sorted;
    }
}
