namespace System.Collections.Generic;

/// <summary>A dictionary whose pairs have positions, as in a list.</summary>
public partial class OrderedDictionary<TKey, TValue>(IEqualityComparer<TKey> comparer)
{
    private readonly Dictionary<TKey, int> positions = new(comparer);

    public OrderedDictionary() : this((IEqualityComparer<TKey>)null)
    {
    }

    public OrderedDictionary(int capacity, IEqualityComparer<TKey> comparer = null) : this(comparer) =>
        Capacity = capacity;

    public OrderedDictionary(
        IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer = null) : this(comparer) =>
        AddAll(collection);

    public IEqualityComparer<TKey> Comparer => positions.Comparer;

    public int IndexOf(TKey key) => positions.GetValueOrDefault(key, -1);

    public KeyValuePair<TKey, TValue> GetAt(int index) => new(keys[index], values[index]);

    public void SetAt(int index, TValue value) => values[index] = value;

    public void SetAt(int index, TKey key, TValue value)
    {
        if (IndexOf(key) is >= 0 and int other && other != index)
        {
            throw Keyed.Duplicate(key);
        }

        positions.Remove(keys[index]);
        (positions[key], keys[index], values[index]) = (index, key, value);
    }

    public bool TryAdd(TKey key, TValue value) => Insert(key, value);

    public bool TryAdd(TKey key, TValue value, out int index)
    {
        bool isNew = Insert(key, value);
        index = IndexOf(key);
        return isNew;
    }

    public bool TryGetValue(TKey key, out TValue value, out int index)
    {
        index = IndexOf(key);
        return TryGetValue(key, out value);
    }

    public void Insert(int index, TKey key, TValue value) =>
        InsertNew(index, ContainsKey(key) ? throw Keyed.Duplicate(key) : key, value);

    public void RemoveAt(int index)
    {
        positions.Remove(keys[index]);
        keys.RemoveAt(index);
        values.RemoveAt(index);
        Renumber(index);
    }

    public void Clear()
    {
        positions.Clear();
        keys.Clear();
        values.Clear();
    }

    private int Search(TKey key) => positions.TryGetValue(key, out int index) ? index : ~Count;

    private void InsertNew(int index, TKey key, TValue value)
    {
        keys.Insert(index, key);
        values.Insert(index, value);
        Renumber(index);
    }

    private void Renumber(int start)
    {
        for (int i = start; i < Count; i++)
        {
            positions[keys[i]] = i;
        }
    }
}
