using System.Collections.Generic;

namespace System.Collections.ObjectModel;

/// <summary>A list whose changes a subclass can intercept.</summary>
public partial class Collection<T>(IList<T> list)
{
    public Collection() : this(new List<T>())
    {
    }

    public int Count => Items.Count;

    protected IList<T> Items { get; } = Throw.IfNull(list, "list");

    bool ICollection<T>.IsReadOnly => Items.IsReadOnly;

    public T this[int index]
    {
        get => Items[index];
        set => SetItem(Writable(index, Count), value);
    }

    public void Add(T item) => Insert(Count, item);

    public void Insert(int index, T item) => InsertItem(Writable(index, Count + 1), item);

    public void RemoveAt(int index) => RemoveItem(Writable(index, Count));

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0)
        {
            RemoveAt(index);
        }

        return index >= 0;
    }

    public void Clear() => ClearItems();

    public bool Contains(T item) => Items.Contains(item);

    public int IndexOf(T item) => Items.IndexOf(item);

    public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);

    public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();

    protected virtual void ClearItems() => Items.Clear();

    protected virtual void InsertItem(int index, T item) => Items.Insert(index, item);

    protected virtual void RemoveItem(int index) => Items.RemoveAt(index);

    protected virtual void SetItem(int index, T item) => Items[index] = item;

    private int Writable(int index, int limit)
    {
        Throw.IfNotIndex(index, limit, "index");
        return Items.IsReadOnly ? throw Throw.ReadOnly() : index;
    }
}
