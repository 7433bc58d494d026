using System.Collections;
using System.Collections.Generic;

namespace System;

/// <summary>Enumerates any array, as objects.</summary>
internal sealed class ArrayEnumerator : IEnumerator
{
    private readonly Array array;
    private int index = -1;

    public ArrayEnumerator(Array array) => this.array = array;

    public object Current
    {
        get
        {
            int position = index;
            return (uint)position < (uint)array.Length ? array.GetAt(position) : throw NoCurrent(position);
        }
    }

    public bool MoveNext() => (index = Math.Min(index + 1, array.Length)) < array.Length;

    public void Reset() => index = -1;

    internal static InvalidOperationException NoCurrent(int index) => new InvalidOperationException(
        index < 0 ? "Enumeration has not started. Call MoveNext." : "Enumeration already finished.");
}

/// <summary>Enumerates a one-dimensional array.</summary>
internal sealed class ArrayEnumerator<T> : IEnumerator<T>
{
    private readonly T[] array;
    private int index = -1;

    public ArrayEnumerator(T[] array) => this.array = array;

    public T Current => (uint)index < (uint)array.Length ? array[index] : throw ArrayEnumerator.NoCurrent(index);

    object IEnumerator.Current => Current;

    public bool MoveNext()
    {
        bool hasNext = index + 1 < array.Length;
        index = hasNext ? index + 1 : array.Length;
        return hasNext;
    }

    public void Reset() => index = -1;

    public void Dispose()
    {
    }
}
