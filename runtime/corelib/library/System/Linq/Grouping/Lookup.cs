using System.Collections;
using System.Collections.Generic;
using System.Runtime;

namespace System.Linq;

/// <summary>Groups in the order that their keys first came. A key may be null.</summary>
public class Lookup<TKey, TElement> : ILookup<TKey, TElement>
{
    private HashTable<TKey, Grouping<TKey, TElement>> table;

    private Lookup(IEqualityComparer<TKey> comparer) => table = new(8, comparer);

    public int Count => table.Count;

    public IEnumerable<TElement> this[TKey key] => Find(key) ?? Enumerable.Empty<TElement>();

    public bool Contains(TKey key) => Find(key) != null;

    public IEnumerable<TResult> ApplyResultSelector<TResult>(
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector) =>
        this.Select(group => resultSelector(group.Key, group));

    public IEnumerator<IGrouping<TKey, TElement>> GetEnumerator() =>
        ((IEnumerable<IGrouping<TKey, TElement>>)Groups()).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    internal static Lookup<TKey, TElement> Build<T, TElements>(
        IEnumerable<T> source, Func<T, TKey> keySelector, TElements elements, IEqualityComparer<TKey> comparer)
        where TElements : struct, IStage<T, TElement>
    {
        var lookup = new Lookup<TKey, TElement>(comparer);
        Source.Push(source, new Filler<T, TElements>(lookup, Throw.IfNull(keySelector, "keySelector"), elements));
        return lookup;
    }

    internal Grouping<TKey, TElement> Find(TKey key)
    {
        ref var entry = ref table.Find(key);
        return Intrinsic.IsNullRef(in entry) ? null : entry.Value;
    }

    internal IGrouping<TKey, TElement>[] Groups()
    {
        var groups = new IGrouping<TKey, TElement>[Count];
        for (int i = 0, position = 0; i < groups.Length; i++)
        {
            Bulk.At(groups, i) = table.Next(ref position, table.Version).Value;
        }

        return groups;
    }

    private readonly struct Filler<T, TElements>(
        Lookup<TKey, TElement> lookup, Func<T, TKey> keySelector, TElements elements) : ISink<T>
        where TElements : struct, IStage<T, TElement>
    {
        public bool IsDone => false;

        public void Accept(T item)
        {
            TKey key = keySelector(item);
            elements.Apply<Nothing>(item, out TElement element);
            (lookup.table.FindOrAdd(key, out _).Value ??= new Grouping<TKey, TElement>(key)).Append(element);
        }
    }
}
