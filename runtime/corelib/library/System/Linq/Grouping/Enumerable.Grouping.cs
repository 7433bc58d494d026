using System.Collections.Generic;

namespace System.Linq;

// Operators that gather items by key.
public static partial class Enumerable
{
    public static IEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(
        this IEnumerable<T> source, Func<T, TKey> keySelector) =>
        source.GroupBy(keySelector, (IEqualityComparer<TKey>)null);

    public static IEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
        new GroupQuery<T, TKey, T, IdentityStage<T>>(source, keySelector, default, comparer);

    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<T, TKey, TElement>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector,
        IEqualityComparer<TKey> comparer = null) =>
        new GroupQuery<T, TKey, TElement, SelectStage<T, TElement>>(
            source, keySelector, new(Throw.IfNull(elementSelector, "elementSelector")), comparer);

    public static IEnumerable<TResult> GroupBy<T, TKey, TResult>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<TKey, IEnumerable<T>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null) =>
        SelectGroups(source.GroupBy(keySelector, comparer), resultSelector);

    public static IEnumerable<TResult> GroupBy<T, TKey, TElement, TResult>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector,
        Func<TKey, IEnumerable<TElement>, TResult> resultSelector, IEqualityComparer<TKey> comparer = null) =>
        SelectGroups(source.GroupBy(keySelector, elementSelector, comparer), resultSelector);

    public static ILookup<TKey, T> ToLookup<T, TKey>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        Lookup<TKey, T>.Build(source, keySelector, default(IdentityStage<T>), comparer);

    public static ILookup<TKey, TElement> ToLookup<T, TKey, TElement>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector,
        IEqualityComparer<TKey> comparer = null) =>
        Lookup<TKey, TElement>.Build(
            source, keySelector, new SelectStage<T, TElement>(Throw.IfNull(elementSelector, "elementSelector")),
            comparer);

    public static IEnumerable<KeyValuePair<TKey, int>> CountBy<T, TKey>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> keyComparer = null) =>
        source.AggregateBy(keySelector, 0, static (count, _) => checked(count + 1), keyComparer);

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<T, TKey, TAccumulate>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, TAccumulate seed,
        Func<TAccumulate, T, TAccumulate> func, IEqualityComparer<TKey> keyComparer = null) =>
        source.AggregateBy(keySelector, seedSelector: _ => seed, func, keyComparer);

    public static IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<T, TKey, TAccumulate>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<TKey, TAccumulate> seedSelector,
        Func<TAccumulate, T, TAccumulate> func, IEqualityComparer<TKey> keyComparer = null) =>
        FoldByKey(
            Throw.IfNull(source, "source"), Throw.IfNull(keySelector, "keySelector"),
            Throw.IfNull(seedSelector, "seedSelector"), Throw.IfNull(func, "func"), keyComparer);

    private static IEnumerable<TResult> SelectGroups<TKey, TElement, TResult>(
        IEnumerable<IGrouping<TKey, TElement>> groups, Func<TKey, IEnumerable<TElement>, TResult> resultSelector)
    {
        Throw.IfNull(resultSelector, "resultSelector");
        return groups.Select(group => resultSelector(group.Key, group));
    }

    private static IEnumerable<KeyValuePair<TKey, TTotal>> FoldByKey<T, TKey, TTotal>(
        IEnumerable<T> source, Func<T, TKey> keySelector, Func<TKey, TTotal> seedSelector,
        Func<TTotal, T, TTotal> func, IEqualityComparer<TKey> comparer)
    {
        var totals = new Dictionary<TKey, TTotal>(comparer);
        foreach (T item in source)
        {
            TKey key = Throw.IfNull(keySelector(item), "key");
            ref TTotal total = ref totals.table.FindOrAdd(key, out bool existed).Value;
            total = func(existed ? total : seedSelector(key), item);
        }

        foreach (KeyValuePair<TKey, TTotal> pair in totals)
        {
            yield return pair;
        }
    }
}
