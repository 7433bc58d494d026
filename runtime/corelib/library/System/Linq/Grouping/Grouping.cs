using System.Collections.Generic;
using System.Runtime.CompilerServices;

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
            Grow();
        }

        Bulk.At(Items, Length++) = element;
    }

    // Copying dominates the cost of a small group, so those grow faster.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Grow() => Array.Resize(ref Items, Length < 64 ? 4 * Length : Growth.Next(Length, Length + 1));
}
