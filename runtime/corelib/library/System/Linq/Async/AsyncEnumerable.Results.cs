using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

// The operators that end a chain. They drain it into the sinks that the synchronous operators use.
public static partial class AsyncEnumerable
{
    public static ValueTask<List<T>> ToListAsync<T>(
        this IAsyncEnumerable<T> source, CancellationToken cancellationToken = default) =>
        Drain(
            source, new BufferSink<T>(0),
            static (BufferSink<T> sink) => new List<T>(sink.Items, sink.Count), cancellationToken);

    public static async ValueTask<T[]> ToArrayAsync<T>(
        this IAsyncEnumerable<T> source, CancellationToken cancellationToken = default) =>
        (await source.ToListAsync(cancellationToken)).ToArray();

    public static async ValueTask<HashSet<T>> ToHashSetAsync<T>(
        this IAsyncEnumerable<T> source, IEqualityComparer<T> comparer = null,
        CancellationToken cancellationToken = default) =>
        (await source.ToListAsync(cancellationToken)).ToHashSet(comparer);

    public static async ValueTask<Dictionary<TKey, TValue>> ToDictionaryAsync<T, TKey, TValue>(
        this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TValue> elementSelector,
        IEqualityComparer<TKey> comparer = null, CancellationToken cancellationToken = default) =>
        (await source.ToListAsync(cancellationToken)).ToDictionary(keySelector, elementSelector, comparer);

    public static ValueTask<int> CountAsync<T>(
        this IAsyncEnumerable<T> source, CancellationToken cancellationToken = default) =>
        source.AggregateAsync(0, static (count, _) => checked(count + 1), cancellationToken);

    public static ValueTask<int> CountAsync<T>(
        this IAsyncEnumerable<T> source, Func<T, bool> predicate, CancellationToken cancellationToken = default) =>
        source.Where(predicate).CountAsync(cancellationToken);

    public static ValueTask<bool> AnyAsync<T>(
        this IAsyncEnumerable<T> source, CancellationToken cancellationToken = default) =>
        source.AnyAsync(static _ => true, cancellationToken);

    public static ValueTask<bool> AnyAsync<T>(
        this IAsyncEnumerable<T> source, Func<T, bool> predicate, CancellationToken cancellationToken = default) =>
        Drain(source, new SearchSink<T>(predicate, true), static sink => sink.IsDone, cancellationToken);

    public static ValueTask<bool> AllAsync<T>(
        this IAsyncEnumerable<T> source, Func<T, bool> predicate, CancellationToken cancellationToken = default) =>
        Drain(source, new SearchSink<T>(predicate, false), static sink => !sink.IsDone, cancellationToken);

    public static ValueTask<bool> ContainsAsync<T>(
        this IAsyncEnumerable<T> source, T value, IEqualityComparer<T> comparer = null,
        CancellationToken cancellationToken = default) =>
        source.AnyAsync(item => (comparer ?? EqualityComparer<T>.Default).Equals(item, value), cancellationToken);

    public static ValueTask<TAccumulate> AggregateAsync<T, TAccumulate>(
        this IAsyncEnumerable<T> source, TAccumulate seed, Func<TAccumulate, T, TAccumulate> func,
        CancellationToken cancellationToken = default) =>
        Drain(source, new FoldSink<T, TAccumulate>(seed, func), static sink => sink.Total, cancellationToken);

    public static ValueTask<T> SumAsync<T>(
        this IAsyncEnumerable<T> source, CancellationToken cancellationToken = default)
        where T : Numerics.INumber<T> =>
        source.AggregateAsync(T.Zero, static (sum, item) => checked(sum + item), cancellationToken);

    public static ValueTask<T> MinAsync<T>(
        this IAsyncEnumerable<T> source, IComparer<T> comparer = null, CancellationToken cancellationToken = default) =>
        Drain(
            source, new MinSink<T, T, IdentityStage<T>>(default, comparer),
            static sink => sink.Result, cancellationToken);

    public static ValueTask<T> MaxAsync<T>(
        this IAsyncEnumerable<T> source, IComparer<T> comparer = null, CancellationToken cancellationToken = default) =>
        Drain(
            source, new MaxSink<T, T, IdentityStage<T>>(default, comparer),
            static sink => sink.Result, cancellationToken);

    public static ValueTask<T> MinByAsync<T, TKey>(
        this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, IComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        Drain(
            source, new MinSink<T, TKey, SelectStage<T, TKey>>(new(keySelector), comparer),
            static sink => sink.Result, cancellationToken);

    public static ValueTask<T> MaxByAsync<T, TKey>(
        this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, IComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        Drain(
            source, new MaxSink<T, TKey, SelectStage<T, TKey>>(new(keySelector), comparer),
            static sink => sink.Result, cancellationToken);

    public static ValueTask<T> AggregateAsync<T>(
        this IAsyncEnumerable<T> source, Func<T, T, T> func, CancellationToken cancellationToken = default) => Drain(
        source, new ReduceSink<T>(func), static sink => sink.HasItem ? sink.Total : throw Enumerable.NoElements(),
        cancellationToken);

    public static ValueTask<long> LongCountAsync<T>(
        this IAsyncEnumerable<T> source, CancellationToken cancellationToken = default) =>
        Drain(source, default(CountSink<T>), static sink => sink.Count, cancellationToken);

    public static ValueTask<T> ElementAtAsync<T>(
        this IAsyncEnumerable<T> source, int index, CancellationToken cancellationToken = default) => Drain(
        source, new PickSink<T>(index + 1L),
        pick => index >= 0 && pick.IsDone ? pick.Item : throw new ArgumentOutOfRangeException("index"),
        cancellationToken);

    public static async ValueTask<Dictionary<TKey, T>> ToDictionaryAsync<T, TKey>(
        this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        (await source.ToListAsync(cancellationToken)).ToDictionary(keySelector, comparer);

    public static async ValueTask<ILookup<TKey, T>> ToLookupAsync<T, TKey>(
        this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null,
        CancellationToken cancellationToken = default) =>
        (await source.ToListAsync(cancellationToken)).ToLookup(keySelector, comparer);

    private static async ValueTask<TResult> Drain<T, TSink, TResult>(
        IAsyncEnumerable<T> source, TSink sink, Func<TSink, TResult> finish, CancellationToken token)
        where TSink : struct, ISink<T>
    {
        await using IAsyncEnumerator<T> items = Throw.IfNull(source, "source").GetAsyncEnumerator(token);
        while (!sink.IsDone && await items.MoveNextAsync())
        {
            sink.Accept(items.Current);
        }

        return finish(sink);
    }
}
