namespace System.Collections.Generic;

/// <summary>A dictionary that keeps its keys in order.</summary>
public partial class SortedDictionary<TKey, TValue>(IComparer<TKey> comparer)
{
    private readonly SortedTable<TKey, TValue> table = new(comparer);

    public SortedDictionary() : this((IComparer<TKey>)null)
    {
    }

    public SortedDictionary(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer = null) : this(comparer) =>
        AddAll(dictionary);

    public int Count => table.Count;

    public IComparer<TKey> Comparer => table.Comparer;

    public KeyCollection Keys => field ??= new KeyCollection(this);

    public ValueCollection Values => field ??= new ValueCollection(this);

    public bool TryGetValue(TKey key, out TValue value)
    {
        bool isFound = table.Find(Throw.IfNull(key, "key"), out var place);
        value = isFound ? table[place].Value : default;
        return isFound;
    }

    public bool Remove(TKey key) => table.Remove(Throw.IfNull(key, "key"));

    public void Clear() => table.Clear();

    public Enumerator GetEnumerator() => new(table);

    private void Set(TKey key, TValue value) => Insert(key, value, replaces: true);

    private bool Insert(TKey key, TValue value, bool replaces = false)
    {
        if (!table.Find(key, out var place))
        {
            table.Insert(place, key, value);
            return true;
        }

        if (replaces)
        {
            table[place].Value = value;
        }

        return false;
    }

    public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
    {
        private SortedTable<TKey, TValue>.Walk walk;

        internal Enumerator(SortedTable<TKey, TValue> table) => walk = new(table, default, table.End);

        public KeyValuePair<TKey, TValue> Current => new(walk.Current.Key, walk.Current.Value);

        object IEnumerator.Current => Current;

        public bool MoveNext() => walk.MoveNext();

        public void Dispose()
        {
        }

        void IEnumerator.Reset() => walk.Restart();
    }
}
