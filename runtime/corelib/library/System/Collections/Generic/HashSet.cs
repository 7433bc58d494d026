using System.Runtime;

namespace System.Collections.Generic;

/// <summary>A set whose items are found by their hash codes.</summary>
public partial class HashSet<T> : ISet<T>, IReadOnlySet<T>
{
    // The items that a set is made from may be mostly alike, so room is set aside for no more than this.
    private const int LargestGuess = 1 << 16;

    private HashTable<T, Nothing> table;

    public HashSet()
    {
    }

    public HashSet(int capacity) : this(capacity, null)
    {
    }

    public HashSet(IEqualityComparer<T> comparer) : this(0, comparer)
    {
    }

    public HashSet(int capacity, IEqualityComparer<T> comparer) =>
        table = new HashTable<T, Nothing>(capacity, comparer);

    public HashSet(IEnumerable<T> collection) : this(collection, null)
    {
    }

    public HashSet(IEnumerable<T> collection, IEqualityComparer<T> comparer) : this(0, comparer)
    {
        if (Throw.IfNull(collection, "collection") is not HashSet<T> set || !table.TryCopy(in set.table))
        {
            table.Reserve(collection is ICollection<T> counted ? Math.Min(counted.Count, LargestGuess) : 0);
            UnionWith(collection);
        }
    }

    public int Count => table.Count;

    public int Capacity => table.Capacity;

    public IEqualityComparer<T> Comparer => table.Comparer;

    bool ICollection<T>.IsReadOnly => false;

    public static IEqualityComparer<HashSet<T>> CreateSetComparer() => EqualityComparer<HashSet<T>>.Create(
        (x, y) => x == y || (x != null && y != null && x.SetEquals(y)), set => set == null ? 0 : set.CombineHashes());

    public bool Add(T item)
    {
        table.FindOrAdd(item, out bool existed);
        return !existed;
    }

    public bool Contains(T item) => !Intrinsic.IsNullRef(in table.Find(item));

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        ref HashTable<T, Nothing>.Entry entry = ref table.Find(equalValue);
        bool isFound = !Intrinsic.IsNullRef(in entry);
        actualValue = isFound ? entry.Key : default;
        return isFound;
    }

    public bool Remove(T item) => table.Remove(item, out _);

    public int RemoveWhere(Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        int removed = 0;
        foreach (T item in this)
        {
            removed += match(item) && Remove(item) ? 1 : 0;
        }

        return removed;
    }

    public void Clear() => table.Clear();

    public int EnsureCapacity(int capacity) => table.Reserve(capacity);

    public void TrimExcess() => table.Trim();

    public void UnionWith(IEnumerable<T> other)
    {
        // The items of a set are distinct, so the result is at least as large as it.
        if (other is HashSet<T> set && set.Count > Capacity)
        {
            table.Reserve(Math.Max(set.Count, Growth.Next(Capacity, 0)));
        }

        foreach (T item in Throw.IfNull(other, "other"))
        {
            Add(item);
        }
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        foreach (T item in Throw.IfNull(other, "other"))
        {
            Remove(item);
        }
    }

    public void IntersectWith(IEnumerable<T> other)
    {
        HashSet<T> kept = AsSet(other);
        RemoveWhere(item => !kept.Contains(item));
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        HashSet<T> toggled = AsSet(other);
        var shared = new List<T>();
        foreach (T item in toggled)
        {
            // Against a plain sequence the removals come last, which decides the places that new items take.
            if (toggled == other ? !Remove(item) && !Add(item) : !Add(item))
            {
                shared.Add(item);
            }
        }

        ExceptWith(shared);
    }

    public bool IsSubsetOf(IEnumerable<T> other) => AsSet(other).IsSupersetOf(this);

    public bool IsSupersetOf(IEnumerable<T> other) => !HasAny(other, false);

    public bool IsProperSubsetOf(IEnumerable<T> other) => AsSet(other).IsProperSupersetOf(this);

    public bool IsProperSupersetOf(IEnumerable<T> other) =>
        AsSet(other) is HashSet<T> set && set.Count < Count && IsSupersetOf(set);

    public bool SetEquals(IEnumerable<T> other) =>
        AsSet(other) is HashSet<T> set && set.Count == Count && IsSupersetOf(set);

    public bool Overlaps(IEnumerable<T> other) => HasAny(other, true);

    public void CopyTo(T[] array) => CopyTo(array, 0);

    public void CopyTo(T[] array, int arrayIndex) => CopyTo(array, arrayIndex, Count);

    public void CopyTo(T[] array, int arrayIndex, int count) =>
        CollectionExtensions.CopyAll(GetEnumerator(), count, array, arrayIndex);

    public Enumerator GetEnumerator() => new Enumerator(this);

    void ICollection<T>.Add(T item) => Add(item);

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    // The other items as a set with this one's equality.
    private HashSet<T> AsSet(IEnumerable<T> other) =>
        Throw.IfNull(other, "other") is HashSet<T> set && set.Comparer.Equals(Comparer)
            ? set
            : new HashSet<T>(other, Comparer);

    private bool HasAny(IEnumerable<T> other, bool isMember)
    {
        foreach (T item in Throw.IfNull(other, "other"))
        {
            if (Contains(item) == isMember)
            {
                return true;
            }
        }

        return false;
    }

    private int CombineHashes()
    {
        int hash = 0;
        foreach (T item in this)
        {
            hash ^= Equality.Hash(item);
        }

        return hash;
    }

    public struct Enumerator : IEnumerator<T>
    {
        private readonly HashSet<T> set;
        private readonly int version;
        private int position;
        private T current;

        internal Enumerator(HashSet<T> set)
        {
            this.set = set;
            version = set.table.Version;
        }

        public T Current => current;

        object IEnumerator.Current => current;

        public bool MoveNext()
        {
            ref HashTable<T, Nothing>.Entry entry = ref set.table.Next(ref position, version);
            bool hasNext = !Intrinsic.IsNullRef(in entry);
            current = hasNext ? entry.Key : default;
            return hasNext;
        }

        public void Dispose()
        {
        }

        void IEnumerator.Reset() => position = 0;
    }
}
