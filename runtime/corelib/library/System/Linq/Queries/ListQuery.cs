using System.Collections.Generic;

namespace System.Linq;

/// <summary>A query whose items cost nothing to reach, and which is therefore a read-only list too.</summary>
internal abstract class ListQuery<T>(int length) : Query<T>, IList<T>, IReadOnlyList<T>
{
    public int Length = length;

    public override int IndexedCount => Length;

    public int Count => Length;

    public bool IsReadOnly => true;

    public T this[int index]
    {
        get
        {
            Throw.IfNotIndex(index, Length, "index");
            return ItemAt(index);
        }
        set => throw Throw.ReadOnly();
    }

    public override IEnumerator<T> GetEnumerator()
    {
        for (int i = 0; i < Length; i++)
        {
            yield return ItemAt(i);
        }
    }

    public virtual int IndexOf(T item)
    {
        for (int i = 0; i < Length; i++)
        {
            if (Equality.AreEqual(ItemAt(i), item))
            {
                return i;
            }
        }

        return -1;
    }

    public bool Contains(T item) => IndexOf(item) >= 0;

    public abstract void CopyTo(T[] array, int arrayIndex);

    void ICollection<T>.Add(T item) => throw Throw.ReadOnly();

    void ICollection<T>.Clear() => throw Throw.ReadOnly();

    bool ICollection<T>.Remove(T item) => throw Throw.ReadOnly();

    void IList<T>.Insert(int index, T item) => throw Throw.ReadOnly();

    void IList<T>.RemoveAt(int index) => throw Throw.ReadOnly();
}
