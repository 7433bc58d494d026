using System.Collections.Generic;
using System.Runtime;

namespace System.Linq;

/// <summary>Steps through a sequence; through an array, or a slice of one, with no enumerator.</summary>
internal struct Cursor<T>
{
    private readonly T[] array;
    private readonly IEnumerator<T> enumerator;
    private readonly int end;
    private int next;

    public Cursor(IEnumerable<T> source)
    {
        if (Source.IsExactly<T[]>(source))
        {
            array = Intrinsic.As<T[]>(source);
            end = array.Length;
        }
        else if (source is ArraySlice<T> slice)
        {
            (array, next, end) = (slice.Items, slice.Start, slice.Start + slice.Length);
        }
        else
        {
            enumerator = source.GetEnumerator();
        }
    }

    public bool TryRead(out T item)
    {
        if (next < end)
        {
            item = array[next++];
            return true;
        }

        bool hasItem = enumerator != null && enumerator.MoveNext();
        item = hasItem ? enumerator.Current : default;
        return hasItem;
    }

    public readonly void Close() => enumerator?.Dispose();
}
