using System.Runtime;

namespace System.Collections.Generic;

/// <summary>Items of which the last to come is the first to leave.</summary>
public partial class Stack<T>
{
    public Stack(IEnumerable<T> collection)
    {
        items = new List<T>(collection).ToArray();
        count = items.Length;
    }

    public void Push(T item)
    {
        if (count == items.Length)
        {
            Resize(Growth.Next(count, 0));
        }

        Bulk.At(items, count) = item;
        count++;
        version++;
    }

    public T Pop()
    {
        T item = Peek();
        if (Intrinsic.HasReferences<T>())
        {
            At(0) = default;
        }

        count--;
        version++;
        return item;
    }

    public bool TryPop(out T result)
    {
        bool hasItem = count > 0;
        result = hasItem ? Pop() : default;
        return hasItem;
    }

    private ref T At(int position) => ref Bulk.At(items, count - 1 - position);

    private void Resize(int capacity) => Array.Resize(ref items, capacity);
}
