using System.Collections.ObjectModel;
using System.Runtime;

namespace System.Collections.Generic;

/// <summary>An array that grows.</summary>
public partial class List<T> : IList<T>, IReadOnlyList<T>, IList
{
    // Always exactly a T[], so stores need no check of its type.
    private T[] items;
    private int count;
    private int version;

    public List() => items = Array.Empty<T>();

    public List(int capacity) => items = Growth.NewArray<T>(capacity);

    public List(IEnumerable<T> collection) : this(collection is ICollection<T> counted ? counted.Count : 0) =>
        AddRange(collection);

    /// <summary>Takes over an array that is exactly a <c>T[]</c>, and that nothing else holds.</summary>
    internal List(T[] items, int count) => (this.items, this.count) = (items, count);

    public int Count => count;

    public int Capacity
    {
        get => items.Length;
        set
        {
            if (value < count)
            {
                Throw.OutOfRange("value", "capacity was less than the current size.");
            }

            Array.Resize(ref items, value);
        }
    }

    public T this[int index]
    {
        get
        {
            Throw.IfNotIndex(index, count, "index");
            return items[index];
        }
        set
        {
            Throw.IfNotIndex(index, count, "index");
            Bulk.At(items, index) = value;
            version++;
        }
    }

    public void Add(T item)
    {
        int index = count;
        T[] array = items;
        if ((uint)index >= (uint)array.Length)
        {
            array = Grow(index + 1);
        }

        Bulk.At(array, index) = item;
        count = index + 1;
        version++;
    }

    public void AddRange(IEnumerable<T> collection)
    {
        if (Throw.IfNull(collection, "collection") is ICollection<T> counted)
        {
            int added = counted.Count;
            if (added > 0)
            {
                EnsureCapacity(checked(count + added));
                counted.CopyTo(items, count);
                count += added;
                version++;
            }

            return;
        }

        foreach (T item in collection)
        {
            Add(item);
        }
    }

    public void Insert(int index, T item) => OpenGap(index, 1)[0] = item;

    public void InsertRange(int index, IEnumerable<T> collection)
    {
        var added = new List<T>(collection);
        added.AsSpan().CopyTo(OpenGap(index, added.count));
    }

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0)
        {
            RemoveAt(index);
        }

        return index >= 0;
    }

    public void RemoveAt(int index)
    {
        Throw.IfNotIndex(index, count, "index");
        if (index < count - 1)
        {
            AsSpan().Slice(index + 1).CopyTo(AsSpan().Slice(index));
        }

        count--;
        version++;
        if (Intrinsic.HasReferences<T>())
        {
            Bulk.At(items, count) = default;
        }
    }

    public void RemoveRange(int index, int count)
    {
        Throw.IfNotRange(index, count, this.count);
        AsSpan().Slice(index + count).CopyTo(AsSpan().Slice(index));
        Truncate(this.count - count);
    }

    public int RemoveAll(Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        int kept = 0;
        for (int index = 0; index < count; index++)
        {
            T item = items[index];
            bool stays = !match(item);

            // Storing a plain value for nothing costs less than a branch that cannot be predicted.
            if (!Intrinsic.HasReferences<T>() || (stays && kept != index))
            {
                Bulk.At(items, kept) = item;
            }

            kept += Intrinsic.BitCast<bool, byte>(stays);
        }

        int removed = count - kept;
        if (removed > 0)
        {
            Truncate(kept);
        }

        return removed;
    }

    public void Clear() => Truncate(0);

    public int EnsureCapacity(int capacity)
    {
        Throw.IfNotCount(capacity, "capacity");
        return (capacity > items.Length ? Grow(capacity) : items).Length;
    }

    public void TrimExcess()
    {
        if (count < (int)(items.Length * 0.9))
        {
            Capacity = count;
        }
    }

    public void Reverse() => Reverse(0, count);

    public void Reverse(int index, int count) => Change(index, count).Reverse();

    public void Sort() => Sort(0, count, null);

    public void Sort(IComparer<T> comparer) => Sort(0, count, comparer);

    public void Sort(int index, int count, IComparer<T> comparer) => Sorting.Sort(Change(index, count), comparer);

    public void Sort(Comparison<T> comparison) => Sorting.Sort(Change(0, count), comparison);

    public T[] ToArray() => AsSpan().ToArray();

    public void CopyTo(T[] array) => CopyTo(array, 0);

    public void CopyTo(T[] array, int arrayIndex) => Array.Copy(items, 0, array, arrayIndex, count);

    public void CopyTo(int index, T[] array, int arrayIndex, int count)
    {
        Throw.IfNotRange(index, count, this.count);
        Array.Copy(items, index, array, arrayIndex, count);
    }

    public List<T> GetRange(int index, int count)
    {
        Throw.IfNotRange(index, count, this.count);
        return new List<T> { items = AsSpan().Slice(index, count).ToArray(), count = count };
    }

    public List<T> Slice(int start, int length) => GetRange(start, length);

    public ReadOnlyCollection<T> AsReadOnly() => new ReadOnlyCollection<T>(this);

    public Enumerator GetEnumerator() => new Enumerator(this);

    internal Span<T> AsSpan()
    {
        T[] array = items;
        return new Span<T>(ref Intrinsic.ArrayData(array), array.Length).Slice(0, count);
    }

    internal void SetCount(int newCount)
    {
        EnsureCapacity(newCount);
        count = Math.Max(count, newCount);
        Truncate(newCount);
    }

    /// <summary>Makes room for items at a position, for the caller to fill.</summary>
    internal Span<T> OpenGap(int index, int length)
    {
        if ((uint)index > (uint)count)
        {
            Throw.OutOfRange("index", "Index must be within the bounds of the List.");
        }

        int tail = count - index;
        EnsureCapacity(checked(count + length));
        count += length;
        version++;
        Span<T> all = AsSpan();
        all.Slice(index, tail).CopyTo(all.Slice(index + length));
        return all.Slice(index, length);
    }

    private T[] Grow(int needed)
    {
        T[] array = items;
        Array.Resize(ref array, Growth.Next(array.Length, needed));
        return items = array;
    }

    private void Truncate(int newCount)
    {
        if (Intrinsic.HasReferences<T>())
        {
            AsSpan().Slice(newCount).Clear();
        }

        count = newCount;
        version++;
    }

    private Span<T> Change(int index, int length)
    {
        Throw.IfNotRange(index, length, count);
        version++;
        return AsSpan().Slice(index, length);
    }

    public struct Enumerator : IEnumerator<T>
    {
        private readonly List<T> list;
        private readonly int version;
        private int next;
        private T current;

        internal Enumerator(List<T> list)
        {
            this.list = list;
            version = list.version;
        }

        public T Current => current;

        object IEnumerator.Current => current;

        public bool MoveNext()
        {
            if (version != list.version)
            {
                Throw.CollectionModified();
            }

            if ((uint)next >= (uint)list.count)
            {
                current = default;
                return false;
            }

            current = list.items[next++];
            return true;
        }

        public void Dispose()
        {
        }

        void IEnumerator.Reset() => next = 0;
    }
}
