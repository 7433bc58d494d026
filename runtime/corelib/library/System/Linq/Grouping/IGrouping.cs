using System.Collections.Generic;

namespace System.Linq;

/// <summary>Items that share a key.</summary>
public interface IGrouping<out TKey, out TElement> : IEnumerable<TElement>
{
    TKey Key { get; }
}
