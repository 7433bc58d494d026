using System.Collections.Immutable;

namespace System.Collections.Generic;

/// <summary>
/// The builder of either immutable dictionary. It holds the latest version, so starting and finishing copy nothing.
/// </summary>
public abstract partial class MapBuilder<TKey, TValue>
{
    private protected IImmutableDictionary<TKey, TValue> map;

    private protected MapBuilder(IImmutableDictionary<TKey, TValue> map) => this.map = map;

    public int Count => map.Count;

    public KeyCollection Keys => new(this);

    public ValueCollection Values => new(this);

    public bool TryGetValue(TKey key, out TValue value) => map.TryGetValue(key, out value);

    public bool TryGetKey(TKey equalKey, out TKey actualKey) => map.TryGetKey(equalKey, out actualKey);

    public TValue GetValueOrDefault(TKey key, TValue defaultValue = default) =>
        TryGetValue(key, out TValue value) ? value : defaultValue;

    public void Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);

    public void AddRange(IEnumerable<KeyValuePair<TKey, TValue>> items) => AddAll(items);

    public bool Remove(TKey key) => map != (map = map.Remove(key));

    public void RemoveRange(IEnumerable<TKey> keys) => map = map.RemoveRange(keys);

    public void Clear() => map = map.Clear();

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => map.GetEnumerator();

    // The dictionary itself refuses a second value for a key, and lets the same pair be added twice.
    private bool Insert(TKey key, TValue value)
    {
        map = map.Add(key, value);
        return true;
    }

    private void Set(TKey key, TValue value) => map = map.SetItem(key, value);
}
