using System.Collections;
using System.Collections.Generic;

namespace System;

/// <summary>A part of an array.</summary>
public readonly struct ArraySegment<T> : IList<T>, IReadOnlyList<T>
{
    public ArraySegment(T[] array) : this(array, 0, Throw.IfNull(array, "array").Length)
    {
    }

    public ArraySegment(T[] array, int offset, int count)
    {
        Throw.IfNotRange(offset, count, Throw.IfNull(array, "array").Length);
        Array = array;
        Offset = offset;
        Count = count;
    }

    public static ArraySegment<T> Empty => new ArraySegment<T>(System.Array.Empty<T>());

    public T[] Array { get; }

    public int Offset { get; }

    public int Count { get; }

    bool ICollection<T>.IsReadOnly => true;

    private ReadOnlySpan<T> Items => new ReadOnlySpan<T>(Array, Offset, Count);

    public T this[int index]
    {
        get => Array[Locate(index)];
        set => Array[Locate(index)] = value;
    }

    public static implicit operator ArraySegment<T>(T[] array) => array == null ? default : new ArraySegment<T>(array);

    public static bool operator ==(ArraySegment<T> a, ArraySegment<T> b) => a.Equals(b);

    public static bool operator !=(ArraySegment<T> a, ArraySegment<T> b) => !a.Equals(b);

    public ArraySegment<T> Slice(int index) => Slice(index, Count - index);

    public ArraySegment<T> Slice(int index, int count)
    {
        Throw.IfNotWindow(index, count, Count);
        return new ArraySegment<T>(Array, Offset + index, count);
    }

    public T[] ToArray() => Items.ToArray();

    public void CopyTo(T[] destination) => CopyTo(destination, 0);

    public void CopyTo(T[] destination, int destinationIndex) =>
        System.Array.Copy(Array, Offset, destination, destinationIndex, Count);

    public bool Equals(ArraySegment<T> obj) => Array == obj.Array && Offset == obj.Offset && Count == obj.Count;

    public override bool Equals(object obj) => obj is ArraySegment<T> other && Equals(other);

    public override int GetHashCode() => HashCode.Combine(Array, Offset, Count);

    public IEnumerator<T> GetEnumerator()
    {
        for (int index = 0; index < Count; index++)
        {
            yield return Array[Offset + index];
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    int IList<T>.IndexOf(T item) => Items.IndexOf(item);
    bool ICollection<T>.Contains(T item) => Items.Contains(item);
    void IList<T>.Insert(int index, T item) => throw new NotSupportedException();
    void IList<T>.RemoveAt(int index) => throw new NotSupportedException();
    void ICollection<T>.Add(T item) => throw new NotSupportedException();
    void ICollection<T>.Clear() => throw new NotSupportedException();
    bool ICollection<T>.Remove(T item) => throw new NotSupportedException();

    private int Locate(int index)
    {
        Throw.IfNotIndex(index, Count, "index");
        return Offset + index;
    }
}
