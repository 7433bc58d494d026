using System.Collections.Generic;

namespace System.Linq;

/// <summary>A sorted async sequence, whose ties can be sorted further.</summary>
public interface IOrderedAsyncEnumerable<out TElement> : IAsyncEnumerable<TElement>
{
    IOrderedAsyncEnumerable<TElement> CreateOrderedAsyncEnumerable<TKey>(
        Func<TElement, TKey> keySelector, IComparer<TKey> comparer, bool descending);
}
