using System.Runtime;

namespace System.Collections.Generic;

/// <summary>
/// The inside of <see cref="Dictionary{TKey, TValue}"/> and <see cref="HashSet{T}"/>. Entries lie in the order they
/// came, and a new one takes the place that was freed last: programs can see that order, and it is .NET's.
/// </summary>
internal struct HashTable<TKey, TValue>
{
    private const int LargestCapacity = 1 << 29;

    // While a table fits the processor's cache a collision costs more than an empty bucket, so it has twice as many.
    private const int LargestSparse = 1 << 15;

    // A link is the position of an entry plus one, and zero ends a chain.
    private int[] buckets;
    private Entry[] entries;
    private int used;
    private int lastFreed;

    // Null for the default equality, which is then called directly.
    private readonly IEqualityComparer<TKey> comparer;

    public int Count;

    /// <summary>Changes when an entry is added. Removing or changing one does not disturb an enumeration.</summary>
    public int Version;

    public HashTable(int capacity, IEqualityComparer<TKey> comparer)
    {
        this.comparer = comparer is EqualityComparer<TKey>.Natural ? null : comparer;
        Reserve(capacity);
    }

    public readonly IEqualityComparer<TKey> Comparer => comparer ?? EqualityComparer<TKey>.Default;

    public readonly int Capacity => entries == null ? 0 : entries.Length;

    /// <summary>The entry with a key, or a null reference.</summary>
    public readonly ref Entry Find(TKey key) => ref Find(key, Hash(key));

    /// <summary>Finds a string key by its characters. Only a comparer needs them made into a string.</summary>
    public readonly ref Entry FindText(scoped ReadOnlySpan<char> text)
    {
        if (buckets is not { } heads || (comparer != null && comparer != StringComparer.Ordinal))
        {
            return ref Find((TKey)(object)text.ToString());
        }

        int hash = string.GetHashCode(text);
        for (int link = Bucket(heads, hash); link > 0;)
        {
            ref Entry entry = ref entries[link - 1];
            if (entry.Hash == hash && entry.Key is string key && text.SequenceEqual(key))
            {
                return ref entry;
            }

            link = entry.Next;
        }

        return ref Intrinsic.NullRef<Entry>();
    }

    public ref Entry FindOrAdd(TKey key, out bool existed)
    {
        int hash = Hash(key);
        ref Entry entry = ref Find(key, hash);
        existed = !Intrinsic.IsNullRef(in entry);
        if (!existed)
        {
            entry = ref Add(hash);
            entry.Key = key;
        }

        return ref entry;
    }

    public bool Remove(TKey key, out TValue value)
    {
        int[] heads = buckets;
        if (heads != null)
        {
            int hash = Hash(key);
            for (ref int link = ref Bucket(heads, hash); link != 0;)
            {
                int found = link;
                ref Entry entry = ref entries[found - 1];
                if (Matches(ref entry, key, hash))
                {
                    value = entry.Value;
                    link = entry.Next;
                    entry = default;
                    entry.Next = ~lastFreed;
                    lastFreed = found;
                    Count--;
                    return true;
                }

                link = ref entry.Next;
            }
        }

        value = default;
        return false;
    }

    public void Clear()
    {
        if (used > 0)
        {
            Array.Clear(buckets);
            Array.Clear(entries, 0, used);
            used = lastFreed = Count = 0;
        }
    }

    /// <summary>Steps an enumeration: the next entry in use from a position, or a null reference.</summary>
    public readonly ref Entry Next(ref int position, int version)
    {
        if (version != Version)
        {
            Throw.CollectionModified();
        }

        while ((uint)position < (uint)used)
        {
            ref Entry entry = ref entries[position++];
            if (entry.Next >= 0)
            {
                return ref entry;
            }
        }

        return ref Intrinsic.NullRef<Entry>();
    }

    public int Reserve(int capacity)
    {
        Throw.IfNegative(capacity, "capacity");
        if (capacity > Capacity)
        {
            Resize(capacity);
        }

        return Capacity;
    }

    /// <summary>
    /// Gives a new table the entries of another without hashing them again, if that one has no gaps and the same
    /// equality.
    /// </summary>
    public bool TryCopy(in HashTable<TKey, TValue> source)
    {
        Entry[] all = source.entries;
        if (all == null || source.comparer != comparer || source.used != source.Count || source.used < all.Length / 4)
        {
            return false;
        }

        entries = new ReadOnlySpan<Entry>(all).ToArray();
        buckets = new ReadOnlySpan<int>(source.buckets).ToArray();
        used = Count = source.used;
        return true;
    }

    /// <summary>Closes the gaps that removals left, and frees the spare room.</summary>
    public void Trim()
    {
        int kept = 0;
        for (int position = 0; position < used; position++)
        {
            if (entries[position].Next >= 0)
            {
                entries[kept++] = entries[position];
            }
        }

        used = kept;
        lastFreed = 0;
        Resize(Math.Max(kept, 1));
        Array.Clear(entries, kept, entries.Length - kept);
    }

    private readonly ref Entry Find(TKey key, int hash)
    {
        int[] heads = buckets;
        if (heads != null)
        {
            Entry[] all = entries;
            for (int position = Bucket(heads, hash) - 1; (uint)position < (uint)all.Length;)
            {
                ref Entry entry = ref all[position];
                if (Matches(ref entry, key, hash))
                {
                    return ref entry;
                }

                position = entry.Next - 1;
            }
        }

        return ref Intrinsic.NullRef<Entry>();
    }

    private ref Entry Add(int hash)
    {
        int link = lastFreed;
        if (link != 0)
        {
            lastFreed = ~entries[link - 1].Next;
        }
        else
        {
            if (used == Capacity)
            {
                Resize(Growth.Next(used, 0));
            }

            link = ++used;
        }

        ref int head = ref Bucket(buckets, hash);
        ref Entry entry = ref entries[link - 1];
        entry.Hash = hash;
        entry.Next = head;
        head = link;
        Count++;
        Version++;
        return ref entry;
    }

    private void Resize(int capacity)
    {
        if (capacity > LargestCapacity)
        {
            throw new OutOfMemoryException();
        }

        Entry[] all = entries;
        Array.Resize(ref all, capacity);
        var heads = new int[(capacity <= LargestSparse ? 4 : 2) * capacity];
        for (int position = 0; position < used; position++)
        {
            ref Entry entry = ref all[position];
            if (entry.Next >= 0)
            {
                ref int head = ref Bucket(heads, entry.Hash);
                entry.Next = head;
                head = position + 1;
            }
        }

        entries = all;
        buckets = heads;
        Version++;
    }

    private readonly int Hash(TKey key) =>
        comparer == null || key == null ? Equality.Hash(key) : comparer.GetHashCode(key);

    private readonly bool Matches(ref Entry entry, TKey key, int hash) =>
        entry.Hash == hash && (comparer == null ? Equality.AreEqual(entry.Key, key) : comparer.Equals(entry.Key, key));

    // The golden ratio spreads the hash over 32 bits, and a product scales that to below the length, which is never
    // zero.
    private static ref int Bucket(int[] heads, int hash) =>
        ref Intrinsic.Add(
            ref Intrinsic.ArrayData(heads), (nint)((ulong)((uint)hash * 0x9E3779B9) * (uint)heads.Length >> 32));

    public struct Entry
    {
        public int Hash;

        /// <summary>The next link of the chain; in a free entry, the complement of the next free link.</summary>
        public int Next;

        public TKey Key;
        public TValue Value;
    }
}
