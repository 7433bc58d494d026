using System.Collections.Generic;

namespace System.Linq;

/// <summary>Steps through a sequence of one kind. The default value is a cursor that is not open.</summary>
internal interface ICursor<T>
{
    void Open(IEnumerable<T> source);

    bool TryRead(out T item);

    void Close();
}

internal struct ArrayCursor<T> : ICursor<T>
{
    private T[] array;
    private int next;

    public void Open(IEnumerable<T> source) => array = (T[])source;

    public bool TryRead(out T item)
    {
        bool hasItem = (uint)next < (uint)array.Length;
        item = hasItem ? array[next++] : default;
        return hasItem;
    }

    public readonly void Close()
    {
    }
}

internal struct ListCursor<T> : ICursor<T>
{
    private List<T>.Enumerator items;

    public void Open(IEnumerable<T> source) => items = ((List<T>)source).GetEnumerator();

    public bool TryRead(out T item)
    {
        bool hasItem = items.MoveNext();
        item = items.Current;
        return hasItem;
    }

    public readonly void Close()
    {
    }
}

internal struct EnumeratorCursor<T> : ICursor<T>
{
    private IEnumerator<T> items;

    public void Open(IEnumerable<T> source) => items = source.GetEnumerator();

    public readonly bool TryRead(out T item)
    {
        bool hasItem = items.MoveNext();
        item = hasItem ? items.Current : default;
        return hasItem;
    }

    public readonly void Close() => items?.Dispose();
}
