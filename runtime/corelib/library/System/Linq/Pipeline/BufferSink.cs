using System.Collections.Generic;

namespace System.Linq;

/// <summary>Collects items at the start of an array.</summary>
internal struct BufferSink<T>(int capacity) : ISink<T>
{
    public T[] Items = capacity > 0 ? new T[capacity] : Array.Empty<T>();
    public int Count;

    public bool IsDone => false;

    public void Accept(T item)
    {
        if (Count == Items.Length)
        {
            Items = Grow(Items);
        }

        Bulk.At(Items, Count++) = item;
    }

    public readonly T[] ToArray() => Count == Items.Length ? Items : new ReadOnlySpan<T>(Items, 0, Count).ToArray();

    private static T[] Grow(T[] items)
    {
        Array.Resize(ref items, Growth.Next(items.Length, items.Length + 4));
        return items;
    }
}
