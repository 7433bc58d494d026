using System.Collections.Generic;
using System.Linq;

namespace System.Collections;

/// <summary>A list of objects.</summary>
public class ArrayList : IList, ICloneable
{
    private readonly List<object> items;

    public ArrayList() => items = [];

    public ArrayList(int capacity) => items = new(capacity);

    public ArrayList(ICollection c) => items = Throw.IfNull(c, "c").Cast<object>().ToList();

    public virtual int Count => items.Count;

    public virtual bool IsFixedSize => false;

    public virtual bool IsReadOnly => false;

    public virtual bool IsSynchronized => false;

    public virtual object SyncRoot => this;

    public virtual int Capacity
    {
        get => items.Capacity;
        set => items.Capacity = value;
    }

    public virtual object this[int index]
    {
        get => items[index];
        set => items[index] = value;
    }

    public static ArrayList Repeat(object value, int count) => new(Enumerable.Repeat(value, count).ToArray());

    public virtual int Add(object value)
    {
        items.Add(value);
        return items.Count - 1;
    }

    public virtual void AddRange(ICollection c) => InsertRange(Count, c);

    public virtual void Insert(int index, object value) => items.Insert(index, value);

    public virtual void InsertRange(int index, ICollection c) => items.InsertRange(index, c.Cast<object>());

    public virtual void Remove(object obj) => items.Remove(obj);

    public virtual void RemoveAt(int index) => items.RemoveAt(index);

    public virtual void RemoveRange(int index, int count) => items.RemoveRange(index, count);

    public virtual void Clear() => items.Clear();

    public virtual bool Contains(object item) => items.Contains(item);

    public virtual int IndexOf(object value, int startIndex) => items.IndexOf(value, startIndex);

    public virtual int IndexOf(object value) => items.IndexOf(value);

    public virtual int LastIndexOf(object value) => items.LastIndexOf(value);

    public virtual int IndexOf(object value, int startIndex, int count) => items.IndexOf(value, startIndex, count);

    public virtual int LastIndexOf(object value, int startIndex) => items.LastIndexOf(value, startIndex);

    public virtual void SetRange(int index, ICollection c)
    {
        Throw.IfNotWindow(index, Throw.IfNull(c, "c").Count, Count);
        c.Cast<object>().ToArray().CopyTo(items.AsSpan().Slice(index));
    }

    /// <summary>A copy of the range, where .NET gives a view of it.</summary>
    public virtual ArrayList GetRange(int index, int count) => new(items.GetRange(index, count));

    public virtual int BinarySearch(int index, int count, object value, IComparer comparer) =>
        items.BinarySearch(index, count, value, Adapters.Typed(comparer));

    public virtual int BinarySearch(object value, IComparer comparer = null) =>
        items.BinarySearch(value, Adapters.Typed(comparer));

    public virtual void Sort(IComparer comparer = null) => Sort(0, Count, comparer);

    public virtual void Sort(int index, int count, IComparer comparer) =>
        items.Sort(index, count, Adapters.Typed(comparer));

    public virtual void Reverse() => items.Reverse();

    public virtual void Reverse(int index, int count) => items.Reverse(index, count);

    public virtual void TrimToSize() => items.Capacity = Count;

    public virtual object Clone() => new ArrayList(this);

    public virtual void CopyTo(Array array) => CopyTo(array, 0);

    public virtual void CopyTo(Array array, int arrayIndex) => items.ToArray().CopyTo(array, arrayIndex);

    public virtual void CopyTo(int index, Array array, int arrayIndex, int count) =>
        GetRange(index, count).CopyTo(array, arrayIndex);

    public virtual object[] ToArray() => items.ToArray();

    public virtual Array ToArray(Type type)
    {
        var array = Array.CreateInstance(type, Count);
        CopyTo(array);
        return array;
    }

    public virtual IEnumerator GetEnumerator() => items.GetEnumerator();
}
