using System.Runtime;

namespace System.Collections.Generic;

/// <summary>Items that leave in the order they came, kept in a ring.</summary>
public partial class Queue<T>
{
    private int head;

    public Queue(IEnumerable<T> collection)
    {
        items = new List<T>(collection).ToArray();
        count = items.Length;
    }

    public void Enqueue(T item)
    {
        if (count == items.Length)
        {
            Resize(Growth.Next(count, 0));
        }

        At(count) = item;
        count++;
        version++;
    }

    public T Dequeue()
    {
        T item = Peek();
        if (Intrinsic.HasReferences<T>())
        {
            At(0) = default;
        }

        head = head + 1 == items.Length ? 0 : head + 1;
        count--;
        version++;
        return item;
    }

    public bool TryDequeue(out T result)
    {
        bool hasItem = count > 0;
        result = hasItem ? Dequeue() : default;
        return hasItem;
    }

    /// <summary>Removes an item at the front, or near the back.</summary>
    internal T RemoveAt(int position)
    {
        if (position == 0)
        {
            return Dequeue();
        }

        T item = At(position);
        for (count--; position < count; position++)
        {
            At(position) = At(position + 1);
        }

        At(count) = default;
        version++;
        return item;
    }

    private ref T At(int position)
    {
        T[] ring = items;
        uint index = (uint)head + (uint)position;
        return ref Bulk.At(ring, (int)(index < (uint)ring.Length ? index : index - (uint)ring.Length));
    }

    private void Resize(int capacity)
    {
        var ring = new T[capacity];
        int beforeEnd = Math.Min(count, items.Length - head);
        items.AsSpan(head, beforeEnd).CopyTo(ring);
        items.AsSpan(0, count - beforeEnd).CopyTo(ring.AsSpan(beforeEnd));
        items = ring;
        head = 0;
    }
}
