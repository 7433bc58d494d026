using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace System.Runtime.CompilerServices;

/// <summary>Attaches values to objects. A value lives as long as its key, even if it refers to the key.</summary>
public sealed class ConditionalWeakTable<TKey, TValue> : IEnumerable<KeyValuePair<TKey, TValue>>
    where TKey : class where TValue : class
{
    private readonly object gate = new object();
    private Entry[] buckets = new Entry[8];
    private int count;

    public delegate TValue CreateValueCallback(TKey key);

    public bool TryGetValue(TKey key, out TValue value)
    {
        lock (gate)
        {
            var entry = Find(key);
            value = entry?.Value;
            return entry != null;
        }
    }

    public bool TryAdd(TKey key, TValue value)
    {
        lock (gate)
        {
            if (Find(key) != null)
            {
                return false;
            }

            if (count++ >= buckets.Length)
            {
                DropDeadAndResize();
            }

            long handle = Handles.Create(GCHandleType.WeakTrackResurrection, key, value, this);
            Link(new Entry { Hash = RuntimeHelpers.GetHashCode(key), Handle = handle });
            return true;
        }
    }

    public void Add(TKey key, TValue value)
    {
        if (!TryAdd(key, value))
        {
            Throw.Argument("An item with the same key has already been added.");
        }
    }

    public void AddOrUpdate(TKey key, TValue value)
    {
        lock (gate)
        {
            Remove(key);
            TryAdd(key, value);
        }
    }

    public TValue GetOrAdd(TKey key, TValue value)
    {
        lock (gate)
        {
            return TryAdd(key, value) ? value : Find(key).Value;
        }
    }

    public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory) =>
        TryGetValue(key, out var value) ? value : GetOrAdd(key, Throw.IfNull(valueFactory, "valueFactory")(key));

    public TValue GetValue(TKey key, CreateValueCallback createValueCallback) =>
        GetOrAdd(key, Throw.IfNull(createValueCallback, "createValueCallback").Invoke);

    public TValue GetOrCreateValue(TKey key) => GetValue(key, _ => Activator.CreateInstance<TValue>());

    public bool Remove(TKey key) => Remove(key, out _);

    public bool Remove(TKey key, out TValue value)
    {
        lock (gate)
        {
            var entry = Find(key);
            value = entry?.Value;
            entry?.Free();
            return entry != null;
        }
    }

    public void Clear()
    {
        lock (gate)
        {
            LiveEntries().ForEach(entry => entry.Free());
        }
    }

    IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator()
    {
        lock (gate)
        {
            var pairs = LiveEntries().ConvertAll(entry => new KeyValuePair<TKey, TValue>(entry.Key, entry.Value));
            return pairs.FindAll(pair => pair.Key != null).GetEnumerator();
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<KeyValuePair<TKey, TValue>>)this).GetEnumerator();

    private Entry Find(TKey key)
    {
        int hash = RuntimeHelpers.GetHashCode(Throw.IfNull(key, "key"));
        var entry = buckets[hash & (buckets.Length - 1)];
        while (entry != null && (entry.Hash != hash || entry.Key != key))
        {
            entry = entry.Next;
        }

        return entry;
    }

    private void Link(Entry entry)
    {
        ref var first = ref buckets[entry.Hash & (buckets.Length - 1)];
        entry.Next = first;
        first = entry;
    }

    /// <summary>Frees the handles of the other entries.</summary>
    private List<Entry> LiveEntries()
    {
        var live = new List<Entry>();
        foreach (var first in buckets)
        {
            for (var entry = first; entry != null; entry = entry.Next)
            {
                if (entry.Key != null)
                {
                    live.Add(entry);
                }
                else
                {
                    entry.Free();
                }
            }
        }

        return live;
    }

    private void DropDeadAndResize()
    {
        var live = LiveEntries();
        buckets = new Entry[live.Count * 2 > buckets.Length ? buckets.Length * 2 : buckets.Length];
        count = live.Count + 1;
        live.ForEach(Link);
    }

    /// <summary>A removed entry stays in its bucket, with no key, until the table is next resized.</summary>
    private sealed class Entry
    {
        public int Hash;
        public long Handle;
        public Entry Next;

        public TKey Key => Handles.Target(Handle) as TKey;

        public TValue Value => Handles.Dependent(Handle) as TValue;

        public void Free() => Handles.Free(Handle);
    }
}
