using System.Collections.Generic;

namespace System.Collections.ObjectModel;

/// <summary>A list whose items are also found by a key that each of them holds.</summary>
public abstract class KeyedCollection<TKey, TItem> : Collection<TItem>
{
    private readonly Dictionary<TKey, TItem> byKey;

    protected KeyedCollection(IEqualityComparer<TKey> comparer = null, int dictionaryCreationThreshold = 0) =>
        byKey = new(comparer);

    public IEqualityComparer<TKey> Comparer => byKey.Comparer;

    protected IDictionary<TKey, TItem> Dictionary => byKey;

    public TItem this[TKey key] => byKey[key];

    public bool Contains(TKey key) => byKey.ContainsKey(key);

    public bool TryGetValue(TKey key, out TItem item) => byKey.TryGetValue(key, out item);

    public bool Remove(TKey key) => byKey.TryGetValue(key, out TItem item) && Remove(item);

    protected abstract TKey GetKeyForItem(TItem item);

    protected void ChangeItemKey(TItem item, TKey newKey) => Rekey(GetKeyForItem(item), newKey, item);

    protected override void ClearItems()
    {
        base.ClearItems();
        byKey.Clear();
    }

    protected override void InsertItem(int index, TItem item)
    {
        if (GetKeyForItem(item) is { } key)
        {
            byKey.Add(key, item);
        }

        base.InsertItem(index, item);
    }

    protected override void RemoveItem(int index)
    {
        _ = GetKeyForItem(Items[index]) is { } key && byKey.Remove(key);
        base.RemoveItem(index);
    }

    protected override void SetItem(int index, TItem item)
    {
        Rekey(GetKeyForItem(Items[index]), GetKeyForItem(item), item);
        base.SetItem(index, item);
    }

    private void Rekey(TKey oldKey, TKey newKey, TItem item)
    {
        if (newKey != null && !Comparer.Equals(oldKey, newKey) && byKey.ContainsKey(newKey))
        {
            throw Keyed.Duplicate(newKey);
        }

        _ = oldKey != null && byKey.Remove(oldKey);
        _ = newKey != null && byKey.TryAdd(newKey, item);
    }
}
