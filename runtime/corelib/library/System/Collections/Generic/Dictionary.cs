using System.Runtime;

namespace System.Collections.Generic;

/// <summary>Values that are found by the hash codes of their keys.</summary>
public partial class Dictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>, IDictionary
{
    internal HashTable<TKey, TValue> table;

    private KeyCollection keys;
    private ValueCollection values;

    public Dictionary()
    {
    }

    public Dictionary(int capacity) : this(capacity, null)
    {
    }

    public Dictionary(IEqualityComparer<TKey> comparer) : this(0, comparer)
    {
    }

    public Dictionary(int capacity, IEqualityComparer<TKey> comparer) =>
        table = new HashTable<TKey, TValue>(capacity, comparer);

    public Dictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer = null)
        : this((IEnumerable<KeyValuePair<TKey, TValue>>)Throw.IfNull(dictionary, "dictionary"), comparer)
    {
    }

    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer = null)
        : this(0, comparer)
    {
        if (collection is Dictionary<TKey, TValue> source && source.GetType() == typeof(Dictionary<TKey, TValue>)
            && table.TryCopy(in source.table))
        {
            return;
        }

        table.Reserve(collection is ICollection<KeyValuePair<TKey, TValue>> counted ? counted.Count : 0);
        foreach (KeyValuePair<TKey, TValue> pair in Throw.IfNull(collection, "collection"))
        {
            Add(pair.Key, pair.Value);
        }
    }

    public int Count => table.Count;

    public int Capacity => table.Capacity;

    public IEqualityComparer<TKey> Comparer => table.Comparer;

    public KeyCollection Keys => keys ??= new KeyCollection(this);

    public ValueCollection Values => values ??= new ValueCollection(this);

    public TValue this[TKey key]
    {
        get
        {
            if (!TryGetValue(key, out TValue value))
            {
                ThrowMissing(key);
            }

            return value;
        }
        set => table.FindOrAdd(Throw.IfNull(key, "key"), out _).Value = value;
    }

    public bool TryGetValue(TKey key, out TValue value)
    {
        ref HashTable<TKey, TValue>.Entry entry = ref table.Find(Throw.IfNull(key, "key"));
        if (Intrinsic.IsNullRef(in entry))
        {
            value = default;
            return false;
        }

        value = entry.Value;
        return true;
    }

    public bool ContainsKey(TKey key) => !Intrinsic.IsNullRef(in table.Find(Throw.IfNull(key, "key")));

    public bool ContainsValue(TValue value) => Keyed.HasValue(this, value);

    public void Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value))
        {
            ThrowDuplicate(key);
        }
    }

    public bool TryAdd(TKey key, TValue value)
    {
        ref HashTable<TKey, TValue>.Entry entry = ref table.FindOrAdd(Throw.IfNull(key, "key"), out bool existed);
        if (!existed)
        {
            entry.Value = value;
        }

        return !existed;
    }

    public bool Remove(TKey key) => Remove(key, out _);

    public bool Remove(TKey key, out TValue value) => table.Remove(Throw.IfNull(key, "key"), out value);

    public void Clear() => table.Clear();

    public int EnsureCapacity(int capacity) => table.Reserve(capacity);

    public void TrimExcess() => table.Trim();

    public Enumerator GetEnumerator() => new Enumerator(this);

    private static void ThrowMissing(TKey key) => throw Keyed.Missing(key);

    private static void ThrowDuplicate(TKey key) => throw Keyed.Duplicate(key);

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        private readonly Dictionary<TKey, TValue> dictionary;
        private readonly int version;
        private int position;
        private KeyValuePair<TKey, TValue> current;

        internal Enumerator(Dictionary<TKey, TValue> dictionary)
        {
            this.dictionary = dictionary;
            version = dictionary.table.Version;
        }

        public KeyValuePair<TKey, TValue> Current => current;

        object IEnumerator.Current => current;

        public bool MoveNext()
        {
            ref HashTable<TKey, TValue>.Entry entry = ref dictionary.table.Next(ref position, version);
            bool hasNext = !Intrinsic.IsNullRef(in entry);
            current = hasNext ? new KeyValuePair<TKey, TValue>(entry.Key, entry.Value) : default;
            return hasNext;
        }

        public void Dispose()
        {
        }

        void IEnumerator.Reset() => position = 0;
    }
}
