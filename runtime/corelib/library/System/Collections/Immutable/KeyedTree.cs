using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable;

/// <summary>
/// A persistent map. It is in the order of its keys if it has a comparer for that, and else of their hashes.
/// </summary>
internal readonly struct KeyedTree<TKey, TValue>(
    IComparer<TKey> order, IEqualityComparer<TKey> equality, Tree<(int Hash, TKey Key, TValue Value)> root = null)
{
    public readonly Tree<(int Hash, TKey Key, TValue Value)> Root = root;

    public int Count => Tree<(int, TKey, TValue)>.CountOf(Root);

    public IEnumerable<TKey> Keys => Entries.Select(static entry => entry.Key);

    public IEnumerable<(int Hash, TKey Key, TValue Value)> Entries => Tree<(int, TKey, TValue)>.Items(Root);

    public KeyedTree<TKey, TValue> Cleared => new(order, equality);

    public (int Hash, TKey Key, TValue Value) this[int index] => Tree<(int, TKey, TValue)>.NodeAt(Root, index).Item;

    /// <summary>The position of a key, or the complement of where it would go.</summary>
    public int Find(TKey key, out (int Hash, TKey Key, TValue Value) found)
    {
        int hash = Hash(key), index = 0;
        bool collides = false;
        for (var node = Root; node != null;)
        {
            found = node.Item;
            int side = order?.Compare(key, found.Key) ?? hash.CompareTo(found.Hash);
            int position = index + Tree<(int, TKey, TValue)>.CountOf(node.Left);
            if (side == 0 && (order != null || equality.Equals(key, found.Key)))
            {
                return position;
            }

            collides |= side == 0;
            (node, index) = side <= 0 ? (node.Left, index) : (node.Right, position + 1);
        }

        for (; collides && index < Count && (found = this[index]).Hash == hash; index++)
        {
            if (equality.Equals(key, found.Key))
            {
                return index;
            }
        }

        found = default;
        return ~index;
    }

    /// <summary>Stores a pair at the place that <see cref="Find"/> gave.</summary>
    public KeyedTree<TKey, TValue> Put(int place, TKey key, TValue value) => new(
        order,
        equality,
        place >= 0
            ? Root.Replace(place, (Hash(key), key, value))
            : Tree<(int, TKey, TValue)>.Insert(Root, ~place, (Hash(key), key, value)));

    public KeyedTree<TKey, TValue> Remove(TKey key) =>
        Find(key, out _) is >= 0 and int index ? new(order, equality, Root.Remove(index)) : this;

    private int Hash(TKey key) => order != null || key == null ? 0 : equality.GetHashCode(key);
}
