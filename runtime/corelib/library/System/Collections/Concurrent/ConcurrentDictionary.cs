using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace System.Collections.Concurrent;

/// <summary>
/// A dictionary that threads share. Writers take one lock. Readers take none: a node's key and value never change, and
/// a node that is unlinked, or whose table is replaced, still leads on to the rest of its chain.
/// </summary>
public partial class ConcurrentDictionary<TKey, TValue>
    : IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>, IDictionary
{
    private const int FewestBuckets = 37;

    private readonly object gate = new();

    // Null for the default equality, which is then called directly.
    private readonly IEqualityComparer<TKey> comparer;
    private volatile Node[] buckets = new Node[FewestBuckets];
    private volatile int count;

    public ConcurrentDictionary(
        int concurrencyLevel, IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        : this(collection, comparer)
    {
    }

    public ConcurrentDictionary()
    {
    }

    public ConcurrentDictionary(IEqualityComparer<TKey> comparer) =>
        this.comparer = comparer is EqualityComparer<TKey>.Natural ? null : comparer;

    public ConcurrentDictionary(int concurrencyLevel, int capacity, IEqualityComparer<TKey> comparer = null)
        : this(comparer) => Throw.IfNegative(capacity, "capacity");

    public ConcurrentDictionary(
        IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer = null)
        : this(comparer)
    {
        foreach (var (key, value) in Throw.IfNull(collection, "collection"))
        {
            Add(key, value);
        }
    }

    public int Count => count;

    public bool IsEmpty => count == 0;

    public IEqualityComparer<TKey> Comparer => comparer ?? EqualityComparer<TKey>.Default;

    public ObjectModel.ReadOnlyCollection<TKey> Keys => Array.AsReadOnly(Array.ConvertAll(ToArray(), pair => pair.Key));

    public ObjectModel.ReadOnlyCollection<TValue> Values =>
        Array.AsReadOnly(Array.ConvertAll(ToArray(), pair => pair.Value));

    public TValue this[TKey key]
    {
        get => (Find(key) ?? throw Keyed.Missing(key)).Value;
        set => AddOrUpdate(key, static (_, next) => next, static (_, _, next) => next, value);
    }

    public bool ContainsKey(TKey key) => Find(key) != null;

    public bool TryGetValue(TKey key, out TValue value)
    {
        Node node = Find(key);
        value = node == null ? default : node.Value;
        return node != null;
    }

    public bool TryAdd(TKey key, TValue value) => TrySwap(key, null, new Node(key, value));

    public bool TryUpdate(TKey key, TValue newValue, TValue comparisonValue) =>
        TrySwapValue(key, comparisonValue, new Node(key, newValue));

    public bool TryRemove(KeyValuePair<TKey, TValue> item) => TrySwapValue(item.Key, item.Value, null);

    public bool TryRemove(TKey key, out TValue value)
    {
        lock (gate)
        {
            return TryGetValue(key, out value) && TrySwap(key, Find(key), null);
        }
    }

    public TValue GetOrAdd(TKey key, TValue value) => GetOrAdd(key, static (_, given) => given, value);

    public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory) =>
        GetOrAdd(key, static (key, make) => make(key), Throw.IfNull(valueFactory, "valueFactory"));

    public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument)
    {
        if (TryGetValue(key, out TValue value))
        {
            return value;
        }

        value = valueFactory(key, factoryArgument);
        lock (gate)
        {
            return TryAdd(key, value) ? value : this[key];
        }
    }

    public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory) => AddOrUpdate(
        key, static (_, how) => how.addValue, static (key, old, how) => how.updateValueFactory(key, old),
        (addValue, updateValueFactory));

    public TValue AddOrUpdate(
        TKey key, Func<TKey, TValue> addValueFactory, Func<TKey, TValue, TValue> updateValueFactory) => AddOrUpdate(
        key, static (key, how) => how.addValueFactory(key), static (key, old, how) => how.updateValueFactory(key, old),
        (addValueFactory, updateValueFactory));

    public TValue AddOrUpdate<TArg>(
        TKey key, Func<TKey, TArg, TValue> addValueFactory, Func<TKey, TValue, TArg, TValue> updateValueFactory,
        TArg factoryArgument)
    {
        while (true)
        {
            Node old = Find(key);
            TValue value = old == null
                ? addValueFactory(key, factoryArgument)
                : updateValueFactory(key, old.Value, factoryArgument);
            if (TrySwap(key, old, new Node(key, value)))
            {
                return value;
            }
        }
    }

    public void Clear()
    {
        lock (gate)
        {
            (buckets, count) = (new Node[FewestBuckets], 0);
        }
    }

    public KeyValuePair<TKey, TValue>[] ToArray()
    {
        lock (gate)
        {
            return Pairs().ToArray();
        }
    }

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => Pairs().GetEnumerator();

    void IDictionary<TKey, TValue>.Add(TKey key, TValue value) => Add(key, value);

    bool IDictionary<TKey, TValue>.Remove(TKey key) => Remove(key);

    private static ref Node Bucket(Node[] table, int hash) =>
        ref Bulk.At(table, (int)((uint)hash % (uint)table.Length));

    private void Add(TKey key, TValue value) =>
        _ = TryAdd(key, value) ? true : throw new ArgumentException("The key already existed in the dictionary.");

    private bool Remove(TKey key) => TryRemove(key, out _);

    private IEnumerable<KeyValuePair<TKey, TValue>> Pairs()
    {
        foreach (Node first in buckets)
        {
            for (Node node = first; node != null; node = node.Next)
            {
                yield return new(node.Key, node.Value);
            }
        }
    }

    private int Hash(TKey key) =>
        comparer?.GetHashCode(Throw.IfNull(key, "key")) ?? Equality.Hash(Throw.IfNull(key, "key"));

    private bool Matches(Node node, TKey key, int hash) =>
        node.Hash == hash && (comparer == null ? Equality.AreEqual(node.Key, key) : comparer.Equals(node.Key, key));

    private Node Find(TKey key)
    {
        int hash = Hash(key);
        Node node = Volatile.Read(ref Bucket(buckets, hash));
        while (node != null && !Matches(node, key, hash))
        {
            node = Volatile.Read(ref node.Next);
        }

        return node;
    }

    private bool TrySwapValue(TKey key, TValue expected, Node replacement)
    {
        lock (gate)
        {
            return Find(key) is { } old && Equality.AreEqual(old.Value, expected) && TrySwap(key, old, replacement);
        }
    }

    /// <summary>Replaces the node of a key, if that is the expected one. Null stands for no node.</summary>
    private bool TrySwap(TKey key, Node expected, Node replacement)
    {
        int hash = Hash(key);
        lock (gate)
        {
            ref Node link = ref Bucket(buckets, hash);
            while (link != null && !Matches(link, key, hash))
            {
                link = ref link.Next;
            }

            if (link != expected)
            {
                return false;
            }

            if (replacement != null)
            {
                (replacement.Key, replacement.Hash, replacement.Next) =
                    (link == null ? key : link.Key, hash, link?.Next);
            }

            Volatile.Write(ref link, replacement ?? link.Next);
            count += (replacement == null ? 0 : 1) - (expected == null ? 0 : 1);
            if (count > buckets.Length)
            {
                Grow();
            }

            return true;
        }
    }

    private void Grow()
    {
        // Keys are often multiples of a small number, which must not divide the length.
        int length = Growth.Next(buckets.Length, 0) | 1;
        while (length % 3 == 0 || length % 5 == 0 || length % 7 == 0)
        {
            length -= 2;
        }

        var table = new Node[length];
        foreach (Node first in buckets)
        {
            for (Node node = first; node != null; node = node.Next)
            {
                ref Node head = ref Bucket(table, node.Hash);
                head = new Node(node.Key, node.Value) { Hash = node.Hash, Next = head };
            }
        }

        buckets = table;
    }

    private sealed class Node(TKey key, TValue value)
    {
        public readonly TValue Value = value;
        public TKey Key = key;
        public int Hash;
        public Node Next;
    }
}
