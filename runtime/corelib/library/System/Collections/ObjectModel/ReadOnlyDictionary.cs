using System.Collections.Generic;

namespace System.Collections.ObjectModel;

/// <summary>A view of a dictionary that cannot change it.</summary>
public partial class ReadOnlyDictionary<TKey, TValue>(IDictionary<TKey, TValue> dictionary)
{
    public static ReadOnlyDictionary<TKey, TValue> Empty { get; } = new(new Dictionary<TKey, TValue>());

    public int Count => Dictionary.Count;

    public KeyCollection Keys => field ??= new KeyCollection(this);

    public ValueCollection Values => field ??= new ValueCollection(this);

    protected IDictionary<TKey, TValue> Dictionary { get; } = Throw.IfNull(dictionary, "dictionary");

    public bool TryGetValue(TKey key, out TValue value) => Dictionary.TryGetValue(key, out value);

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Dictionary.GetEnumerator();

    private bool ContainsValue(TValue value) => Dictionary.Values.Contains(value);
}
