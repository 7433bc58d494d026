namespace System.Collections.Generic;

// A dictionary as a collection of pairs, and as a dictionary of objects.
public partial class Dictionary<TKey, TValue>
{
    ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
    ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;
    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
    ICollection IDictionary.Keys => Keys;
    ICollection IDictionary.Values => Values;
    bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
    bool IDictionary.IsReadOnly => false;
    bool IDictionary.IsFixedSize => false;

    object IDictionary.this[object key]
    {
        get => Throw.IfNull(key, "key") is TKey typed && TryGetValue(typed, out TValue value) ? value : null;
        set => this[Untyped.Cast<TKey>(key, "key")] = Untyped.Cast<TValue>(value, "value");
    }

    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);

    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) => ContainsPair(item);

    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) =>
        ContainsPair(item) && Remove(item.Key);

    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int arrayIndex) =>
        CollectionExtensions.CopyAll(GetEnumerator(), Count, array, arrayIndex);

    void IDictionary.Add(object key, object value) =>
        Add(Untyped.Cast<TKey>(key, "key"), Untyped.Cast<TValue>(value, "value"));

    bool IDictionary.Contains(object key) => Throw.IfNull(key, "key") is TKey typed && ContainsKey(typed);

    void IDictionary.Remove(object key)
    {
        if (Throw.IfNull(key, "key") is TKey typed)
        {
            Remove(typed);
        }
    }

    IDictionaryEnumerator IDictionary.GetEnumerator() => new Untyped.Entries<TKey, TValue>(GetEnumerator());

    private bool ContainsPair(KeyValuePair<TKey, TValue> pair) =>
        TryGetValue(pair.Key, out TValue value) && Equality.AreEqual(value, pair.Value);
}
