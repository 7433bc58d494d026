using System.Runtime;

namespace System.Collections.Generic;

/// <summary>
/// The inside of the sorted set and dictionary: a list of short sorted runs. A search is two binary searches over
/// arrays, and a change moves the rest of one run.
/// </summary>
internal sealed class SortedTable<TKey, TValue>(IComparer<TKey> comparer)
{
    private const int LongestRun = 128;

    // Null for the default order, which is then called directly.
    private readonly IComparer<TKey> comparer = comparer == Comparer<TKey>.Default ? null : comparer;

    // No run is empty.
    private readonly List<List<Entry>> runs = [];

    public int Count { get; private set; }

    public int Version { get; private set; }

    public IComparer<TKey> Comparer => comparer ?? Comparer<TKey>.Default;

    public Place End => new(runs.Count, 0);

    public ref Entry this[Place place] => ref runs[place.Run].AsSpan()[place.Index];

    public int Compare(TKey left, TKey right) =>
        comparer == null ? Ordering.Compare(left, right) : comparer.Compare(left, right);

    /// <summary>Finds the place of the first key that is not less than the given one.</summary>
    public bool Find(TKey key, out Place place)
    {
        // Each step keeps one half or the other by arithmetic, since no branch could be predicted.
        Span<List<Entry>> all = runs.AsSpan();
        if (all.IsEmpty)
        {
            place = default;
            return false;
        }

        int run = 0;
        for (int count = all.Length; count > 1; count -= count >> 1)
        {
            run += (count >> 1) & MaskIfBefore(all[run + (count >> 1) - 1].AsSpan()[^1].Key, key);
        }

        Span<Entry> entries = all[run].AsSpan();
        int index = 0;
        for (int count = entries.Length; count > 1; count -= count >> 1)
        {
            index += (count >> 1) & MaskIfBefore(entries[index + (count >> 1) - 1].Key, key);
        }

        int order = Compare(key, entries[index].Key);
        place = order > 0 ? End : new Place(run, index);
        return order == 0;
    }

    public Place After(Place place) =>
        place.Index + 1 < runs[place.Run].Count ? new(place.Run, place.Index + 1) : new(place.Run + 1, 0);

    public Place Before(Place place) =>
        place.Index > 0 ? new(place.Run, place.Index - 1) : new(place.Run - 1, runs[place.Run - 1].Count - 1);

    public int Distance(Place from, Place to)
    {
        int distance = to.Index - from.Index;
        for (int run = from.Run; run < to.Run; run++)
        {
            distance += runs[run].Count;
        }

        return distance;
    }

    public void Insert(Place place, TKey key, TValue value)
    {
        if (runs.Count == 0)
        {
            runs.Add([]);
        }

        int run = Math.Min(place.Run, runs.Count - 1);
        List<Entry> entries = runs[run];
        entries.Insert(run == place.Run ? place.Index : entries.Count, new Entry { Key = key, Value = value });
        if (entries.Count == LongestRun)
        {
            runs.Insert(run + 1, entries.GetRange(LongestRun / 2, LongestRun / 2));
            entries.RemoveRange(LongestRun / 2, LongestRun / 2);
        }

        Count++;
        Version++;
    }

    public bool Remove(TKey key)
    {
        if (!Find(key, out Place place))
        {
            return false;
        }

        runs[place.Run].RemoveAt(place.Index);
        if (runs[place.Run].Count == 0)
        {
            runs.RemoveAt(place.Run);
        }

        Count--;
        Version++;
        return true;
    }

    public void Clear()
    {
        runs.Clear();
        Count = 0;
        Version++;
    }

    private int MaskIfBefore(TKey stored, TKey key)
    {
        bool isBefore = Intrinsic.IsIntegral<TKey>() && comparer == null
            ? Ordering.IsLess(stored, key)
            : Compare(key, stored) > 0;
        return -Intrinsic.BitCast<bool, byte>(isBefore);
    }

    public struct Entry
    {
        public TKey Key;
        public TValue Value;
    }

    /// <summary>Where an entry is, or the end. The default is the start.</summary>
    public readonly record struct Place(int Run, int Index);

    /// <summary>An enumeration from one place up to another.</summary>
    public struct Walk(SortedTable<TKey, TValue> table, Place start, Place end)
    {
        public Entry Current;
        private readonly int version = table.Version;
        private readonly Place start = start;
        private Place next = start;

        public bool MoveNext()
        {
            RequireUnchanged();
            if (next.Run == end.Run && next.Index == end.Index)
            {
                return false;
            }

            (Current, next) = (table[next], table.After(next));
            return true;
        }

        public void Restart() => next = start;

        public readonly void RequireUnchanged()
        {
            if (version != table.Version)
            {
                Throw.InvalidOperation("Collection was modified after the enumerator was instantiated.");
            }
        }
    }
}
