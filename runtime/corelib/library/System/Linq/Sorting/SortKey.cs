using System.Collections.Generic;

namespace System.Linq;

/// <summary>A key to sort by, and the keys that take precedence over it.</summary>
internal abstract class SortKey<T>
{
    /// <summary>Computes each key of each item. Returns the first key's column, which leads to the rest.</summary>
    public KeyColumn Evaluate(ReadOnlySpan<T> items) => Evaluate(items, out _);

    public abstract KeyColumn Evaluate(ReadOnlySpan<T> items, out KeyColumn last);
}

internal sealed class SortKey<T, TKey>(
    SortKey<T> previous, Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending) : SortKey<T>
{
    private readonly Func<T, TKey> keySelector = Throw.IfNull(keySelector, "keySelector");

    public override KeyColumn Evaluate(ReadOnlySpan<T> items, out KeyColumn last)
    {
        KeyColumn before = null;
        KeyColumn first = previous?.Evaluate(items, out before);
        var keys = new TKey[items.Length];
        for (int i = 0; i < keys.Length; i++)
        {
            Bulk.At(keys, i) = keySelector(items[i]);
        }

        last = new KeyColumn<TKey>(keys, comparer, descending);
        before?.Next = last;
        return first ?? last;
    }
}
