namespace System.Collections.Generic;

/// <summary>A dictionary that is kept in arrays, in the order of its keys.</summary>
public partial class SortedList<TKey, TValue>(IComparer<TKey> comparer)
{
    public SortedList() : this((IComparer<TKey>)null)
    {
    }

    public SortedList(int capacity, IComparer<TKey> comparer = null) : this(comparer) => Capacity = capacity;

    public SortedList(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer = null) : this(comparer) =>
        AddAll(new SortedDictionary<TKey, TValue>(dictionary, comparer));

    public IComparer<TKey> Comparer => comparer ?? Comparer<TKey>.Default;

    public int IndexOfKey(TKey key) => Math.Max(Search(Throw.IfNull(key, "key")), -1);

    public int IndexOfValue(TValue value) => values.IndexOf(value);

    public TKey GetKeyAtIndex(int index) => keys[index];

    public TValue GetValueAtIndex(int index) => values[index];

    public void SetValueAtIndex(int index, TValue value) => values[index] = value;

    public void RemoveAt(int index)
    {
        keys.RemoveAt(index);
        values.RemoveAt(index);
    }

    public void Clear()
    {
        keys.Clear();
        values.Clear();
    }

    private int Search(TKey key) => keys.BinarySearch(key, comparer);

    private void InsertNew(int index, TKey key, TValue value)
    {
        keys.Insert(index, key);
        values.Insert(index, value);
    }
}
