using System.Collections.Generic;

namespace System.Linq;

/// <summary>Items that share a key. It grows only while its lookup is being built.</summary>
internal sealed class Grouping<TKey, TElement>(TKey key)
    : ArraySlice<TElement>(new TElement[4], 0, 0), IGrouping<TKey, TElement>
{
    public TKey Key => key;

    public void Append(TElement element)
    {
        if (Length == Items.Length)
        {
            Array.Resize(ref Items, Growth.Next(Length, Length + 1));
        }

        Bulk.At(Items, Length++) = element;
    }
}
