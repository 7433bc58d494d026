using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Linq;

// The operators that take two sequences, or need the whole of one.
public static partial class AsyncEnumerable
{
    public static IAsyncEnumerable<T> Union<T>(
        this IAsyncEnumerable<T> first, IAsyncEnumerable<T> second, IEqualityComparer<T> comparer = null) =>
        first.Concat(second).Distinct(comparer);

    public static IAsyncEnumerable<T> Except<T>(
        this IAsyncEnumerable<T> first, IAsyncEnumerable<T> second, IEqualityComparer<T> comparer = null) =>
        Knowing(second, others => first.Where(others.ToHashSet(comparer).Add));

    public static IAsyncEnumerable<T> Intersect<T>(
        this IAsyncEnumerable<T> first, IAsyncEnumerable<T> second, IEqualityComparer<T> comparer = null) =>
        Knowing(second, others => first.Where(others.ToHashSet(comparer).Remove));

    public static IAsyncEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null) => outer
        .GroupJoin(inner, outerKeySelector, innerKeySelector, ValueTuple.Create, comparer)
        .SelectMany(pair => pair.Item2.Select(match => resultSelector(pair.Item1, match)));

    public static IAsyncEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(
        this IAsyncEnumerable<TOuter> outer, IAsyncEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, IEnumerable<TInner>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null) => Knowing(inner, items =>
        {
            ILookup<TKey, TInner> groups = items.ToLookup(innerKeySelector, comparer);
            return outer.Select(item => resultSelector(item, outerKeySelector(item) is { } key ? groups[key] : []));
        });

    public static IAsyncEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(
        this IAsyncEnumerable<TFirst> first, IAsyncEnumerable<TSecond> second) =>
        Pairs(Throw.IfNull(first, "first"), Throw.IfNull(second, "second"));

    public static IAsyncEnumerable<TResult> Zip<TFirst, TSecond, TResult>(
        this IAsyncEnumerable<TFirst> first, IAsyncEnumerable<TSecond> second,
        Func<TFirst, TSecond, TResult> resultSelector) =>
        first.Zip(second).Select(pair => resultSelector(pair.First, pair.Second));

    public static IAsyncEnumerable<TResult> Cast<TResult>(this IAsyncEnumerable<object> source) =>
        source.Select(static item => (TResult)item);

    public static IAsyncEnumerable<TResult> OfType<TResult>(this IAsyncEnumerable<object> source) =>
        source.Where(static item => item is TResult).Cast<TResult>();

    public static IAsyncEnumerable<T> TakeLast<T>(this IAsyncEnumerable<T> source, int count) =>
        Buffered(source, items => items.TakeLast(count));

    public static IAsyncEnumerable<KeyValuePair<TKey, int>> CountBy<T, TKey>(
        this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> keyComparer = null) =>
        Buffered(source, items => items.CountBy(keySelector, keyComparer));

    private static IAsyncEnumerable<TOut> Knowing<T, TOut>(
        IAsyncEnumerable<T> source, Func<List<T>, IAsyncEnumerable<TOut>> query) =>
        Awaited(Repeat(Throw.IfNull(source, "source"), 1), ToListAsync).SelectMany(query);

    private static async IAsyncEnumerable<(TFirst First, TSecond Second)> Pairs<TFirst, TSecond>(
        IAsyncEnumerable<TFirst> first, IAsyncEnumerable<TSecond> second,
        [EnumeratorCancellation] CancellationToken token = default)
    {
        await using IAsyncEnumerator<TFirst> left = first.GetAsyncEnumerator(token);
        await using IAsyncEnumerator<TSecond> right = second.GetAsyncEnumerator(token);
        while (await left.MoveNextAsync() && await right.MoveNextAsync())
        {
            yield return (left.Current, right.Current);
        }
    }

    private sealed class Ordered<T>(IAsyncEnumerable<T> source, Func<List<T>, IOrderedEnumerable<T>> sort)
        : IOrderedAsyncEnumerable<T>
    {
        public IOrderedAsyncEnumerable<T> CreateOrderedAsyncEnumerable<TKey>(
            Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending) =>
            new Ordered<T>(source, items => sort(items).CreateOrderedEnumerable(keySelector, comparer, descending));

        public IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken = default) =>
            Buffered<T, T>(source, sort).GetAsyncEnumerator(cancellationToken);
    }
}
