using System.Linq;

namespace System.Collections.Generic;

/// <summary>A set that keeps its items in order; or a view of the part of one between two bounds.</summary>
public partial class SortedSet<T>
{
    private readonly SortedTable<T, Nothing> table;
    private readonly bool isView;
    private readonly T lower;
    private readonly T upper;

    public SortedSet() : this((IComparer<T>)null)
    {
    }

    public SortedSet(IComparer<T> comparer) => table = new(comparer);

    public SortedSet(IEnumerable<T> collection, IComparer<T> comparer = null) : this(comparer) =>
        UnionWith(Throw.IfNull(collection, "collection"));

    private SortedSet(SortedTable<T, Nothing> table, T lower, T upper) =>
        (this.table, isView, this.lower, this.upper) = (table, true, lower, upper);

    public int Count => isView ? table.Distance(Start, End) : table.Count;

    public IComparer<T> Comparer => table.Comparer;

    public T Min =>
        Start is var first && first != table.End && IsInRange(table[first].Key) ? table[first].Key : default;

    public T Max =>
        End is var end && end != default && table[table.Before(end)].Key is var last && IsInRange(last)
            ? last
            : default;

    private SortedTable<T, Nothing>.Place Start
    {
        get
        {
            SortedTable<T, Nothing>.Place place = default;
            _ = isView && table.Find(lower, out place);
            return place;
        }
    }

    private SortedTable<T, Nothing>.Place End =>
        !isView ? table.End : table.Find(upper, out var place) ? table.After(place) : place;

    public bool Add(T item)
    {
        bool isNew = !table.Find(Bounded(item, "item"), out var place);
        if (isNew)
        {
            table.Insert(place, item, default);
        }

        return isNew;
    }

    public bool Remove(T item) => IsInRange(item) && table.Remove(item);

    public int RemoveWhere(Predicate<T> match) => this.ToList().FindAll(match).FindAll(Remove).Count;

    public virtual void Clear()
    {
        if (isView)
        {
            ExceptWith(this.ToArray());
        }
        else
        {
            table.Clear();
        }
    }

    public virtual bool Contains(T item) => TryGetValue(item, out _);

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        bool isFound = table.Find(equalValue, out var place) && IsInRange(equalValue);
        actualValue = isFound ? table[place].Key : default;
        return isFound;
    }

    public virtual SortedSet<T> GetViewBetween(T lowerValue, T upperValue) => table.Compare(lowerValue, upperValue) > 0
        ? throw new ArgumentException("Must be less than or equal to upperValue.", "lowerValue")
        : new SortedSet<T>(table, Bounded(lowerValue, "lowerValue"), Bounded(upperValue, "upperValue"));

    public IEnumerable<T> Reverse()
    {
        var (start, place) = (Start, End);
        for (var guard = new SortedTable<T, Nothing>.Walk(table, start, place); place != start;)
        {
            place = table.Before(place);
            yield return table[place].Key;
            guard.RequireUnchanged();
        }
    }

    public void UnionWith(IEnumerable<T> other)
    {
        foreach (T item in Throw.IfNull(other, "other"))
        {
            Add(item);
        }
    }

    public void ExceptWith(IEnumerable<T> other)
    {
        foreach (T item in Throw.IfNull(other, "other").ToArray())
        {
            Remove(item);
        }
    }

    public virtual void IntersectWith(IEnumerable<T> other)
    {
        SortedSet<T> kept = Like(other);
        RemoveWhere(item => !kept.Contains(item));
    }

    public void SymmetricExceptWith(IEnumerable<T> other)
    {
        foreach (T item in Like(other))
        {
            _ = Remove(item) || Add(item);
        }
    }

    public bool IsSubsetOf(IEnumerable<T> other) => Like(other).IsSupersetOf(this);

    public bool IsProperSubsetOf(IEnumerable<T> other) =>
        Like(other) is var set && set.Count > Count && set.IsSupersetOf(this);

    public bool IsProperSupersetOf(IEnumerable<T> other) =>
        Like(other) is var set && set.Count < Count && IsSupersetOf(set);

    public bool SetEquals(IEnumerable<T> other) => Like(other) is var set && set.Count == Count && IsSupersetOf(set);

    public Enumerator GetEnumerator() => new(this);

    void ICollection<T>.Add(T item) => Add(item);

    private SortedSet<T> Like(IEnumerable<T> other) => new(Throw.IfNull(other, "other"), Comparer);

    private bool IsInRange(T item) => !isView || (table.Compare(item, lower) >= 0 && table.Compare(item, upper) <= 0);

    private T Bounded(T item, string name) => IsInRange(item) ? item : throw new ArgumentOutOfRangeException(name);

    public struct Enumerator : IEnumerator<T>
    {
        private SortedTable<T, Nothing>.Walk walk;

        internal Enumerator(SortedSet<T> set) => walk = new(set.table, set.Start, set.End);

        public T Current => walk.Current.Key;

        object IEnumerator.Current => Current;

        public bool MoveNext() => walk.MoveNext();

        public void Dispose()
        {
        }

        void IEnumerator.Reset() => walk.Restart();
    }
}
