using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

/// <summary>
/// The operators of a parallel query. Any other is <see cref="Enumerable"/>'s, on the caller's thread.
/// </summary>
public static partial class ParallelEnumerable
{
    public static ParallelQuery<T> AsParallel<T>(this IEnumerable<T> source) =>
        new(Throw.IfNull(source, "source"), new());

    public static ParallelQuery<int> Range(int start, int count) => Enumerable.Range(start, count).AsParallel();

    public static IEnumerable<T> AsSequential<T>(this ParallelQuery<T> source) => source;

    public static ParallelQuery<T> AsOrdered<T>(this ParallelQuery<T> source) => source;

    public static ParallelQuery<T> AsUnordered<T>(this ParallelQuery<T> source) => source;

    public static ParallelQuery<T> WithDegreeOfParallelism<T>(this ParallelQuery<T> source, int degreeOfParallelism) =>
        source.With(degreeOfParallelism, source.Options.CancellationToken);

    public static ParallelQuery<T> WithExecutionMode<T>(
        this ParallelQuery<T> source, ParallelExecutionMode executionMode) => source;

    public static ParallelQuery<T> WithMergeOptions<T>(
        this ParallelQuery<T> source, ParallelMergeOptions mergeOptions) => source;

    public static ParallelQuery<T> WithCancellation<T>(
        this ParallelQuery<T> source, CancellationToken cancellationToken) =>
        source.With(source.Options.MaxDegreeOfParallelism, cancellationToken);

    public static ParallelQuery<TResult> Select<T, TResult>(this ParallelQuery<T> source, Func<T, TResult> selector) =>
        new(source.Project(Throw.IfNull(selector, "selector")), source.Options);

    public static ParallelQuery<TResult> Select<T, TResult>(
        this ParallelQuery<T> source, Func<T, int, TResult> selector) =>
        source.Then(static items => items.Index()).Select(each => selector(each.Item, each.Index));

    public static ParallelQuery<TResult> SelectMany<T, TResult>(
        this ParallelQuery<T> source, Func<T, IEnumerable<TResult>> selector) =>
        source.Select(selector).Then(static parts => parts.SelectMany(static part => part));

    public static ParallelQuery<T> Where<T>(this ParallelQuery<T> source, Func<T, bool> predicate) => source
        .Select(item => (Item: item, IsKept: predicate(item)))
        .Then(static tested => tested.Where(static each => each.IsKept).Select(static each => each.Item));

    public static ParallelQuery<IGrouping<TKey, T>> GroupBy<T, TKey>(
        this ParallelQuery<T> source, Func<T, TKey> keySelector) =>
        source.Then(items => items.GroupBy(keySelector));

    public static ParallelQuery<T> Take<T>(this ParallelQuery<T> source, int count) =>
        source.Then(items => items.Take(count));

    public static ParallelQuery<T> Skip<T>(this ParallelQuery<T> source, int count) =>
        source.Then(items => items.Skip(count));

    public static ParallelQuery<T> Distinct<T>(this ParallelQuery<T> source) =>
        source.Then(static items => items.Distinct());

    public static int Count<T>(this ParallelQuery<T> source, Func<T, bool> predicate) =>
        source.Where(predicate).Count();

    public static TResult Aggregate<T, TAccumulate, TResult>(
        this ParallelQuery<T> source, TAccumulate seed, Func<TAccumulate, T, TAccumulate> updateAccumulatorFunc,
        Func<TAccumulate, TAccumulate, TAccumulate> combineAccumulatorsFunc,
        Func<TAccumulate, TResult> resultSelector) =>
        source.Aggregate(seed, updateAccumulatorFunc, resultSelector);

    public static TResult Aggregate<T, TAccumulate, TResult>(
        this ParallelQuery<T> source, Func<TAccumulate> seedFactory,
        Func<TAccumulate, T, TAccumulate> updateAccumulatorFunc,
        Func<TAccumulate, TAccumulate, TAccumulate> combineAccumulatorsFunc,
        Func<TAccumulate, TResult> resultSelector) =>
        source.Aggregate(seedFactory(), updateAccumulatorFunc, resultSelector);

    public static void ForAll<T>(this ParallelQuery<T> source, Action<T> action) =>
        Parallel.ForEach(source, source.Options, action);

    private static ParallelQuery<T> With<T>(this ParallelQuery<T> source, int workers, CancellationToken token) =>
        new(source, new ParallelOptions { MaxDegreeOfParallelism = workers, CancellationToken = token });
}
