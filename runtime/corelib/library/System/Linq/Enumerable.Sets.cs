using System.Collections.Generic;

namespace System.Linq;

// Operators that treat sequences as sets, and keep the order in which items first came.
public static partial class Enumerable
{
    public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source) => source.Distinct(null);

    public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer) =>
        new StagedQuery<T, T, DistinctStage<T, T, IdentityStage<T>>>(source, new(default, comparer));

    public static IEnumerable<T> DistinctBy<T, TKey>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        new StagedQuery<T, T, DistinctStage<T, TKey, SelectStage<T, TKey>>>(
            source, new(new(Throw.IfNull(keySelector, "keySelector")), comparer));

    public static IEnumerable<T> Union<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
        first.Union(second, null);

    public static IEnumerable<T> Union<T>(
        this IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer) =>
        first.Concat(second).Distinct(comparer);

    public static IEnumerable<T> UnionBy<T, TKey>(
        this IEnumerable<T> first, IEnumerable<T> second, Func<T, TKey> keySelector,
        IEqualityComparer<TKey> comparer = null) => first.Concat(second).DistinctBy(keySelector, comparer);

    public static IEnumerable<T> Intersect<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
        first.Intersect(second, null);

    public static IEnumerable<T> Intersect<T>(
        this IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer) =>
        first.IntersectBy(second, static item => item, comparer);

    public static IEnumerable<T> IntersectBy<T, TKey>(
        this IEnumerable<T> first, IEnumerable<TKey> second, Func<T, TKey> keySelector,
        IEqualityComparer<TKey> comparer = null) => Sift(first, second, keySelector, comparer, keepsShared: true);

    public static IEnumerable<T> Except<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
        first.Except(second, null);

    public static IEnumerable<T> Except<T>(
        this IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer) =>
        first.ExceptBy(second, static item => item, comparer);

    public static IEnumerable<T> ExceptBy<T, TKey>(
        this IEnumerable<T> first, IEnumerable<TKey> second, Func<T, TKey> keySelector,
        IEqualityComparer<TKey> comparer = null) => Sift(first, second, keySelector, comparer, keepsShared: false);

    private static IEnumerable<T> Sift<T, TKey>(
        IEnumerable<T> first, IEnumerable<TKey> second, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer,
        bool keepsShared)
    {
        Throw.IfNull(first, "first");
        Throw.IfNull(second, "second");
        Throw.IfNull(keySelector, "keySelector");
        return Enumerate();

        IEnumerable<T> Enumerate()
        {
            var keys = new HashSet<TKey>(second, comparer);
            foreach (T item in first)
            {
                if (keepsShared ? keys.Remove(keySelector(item)) : keys.Add(keySelector(item)))
                {
                    yield return item;
                }
            }
        }
    }
}
