using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace System.Linq;

/// <summary>The query operators for async sequences. This part has those that give a sequence.</summary>
public static partial class AsyncEnumerable
{
    public static IAsyncEnumerable<T> Empty<T>() => Array.Empty<T>().ToAsyncEnumerable();

    public static IAsyncEnumerable<int> Range(int start, int count) =>
        Enumerable.Range(start, count).ToAsyncEnumerable();

    public static IAsyncEnumerable<T> Repeat<T>(T element, int count) =>
        Enumerable.Repeat(element, count).ToAsyncEnumerable();

    public static async IAsyncEnumerable<T> ToAsyncEnumerable<T>(this IEnumerable<T> source)
    {
        foreach (T item in source)
        {
            yield return item;
        }
    }

    public static IAsyncEnumerable<T> Where<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate) =>
        Through<T, T, WhereStage<T>>(source, new(predicate));

    public static IAsyncEnumerable<T> Where<T>(this IAsyncEnumerable<T> source, Func<T, int, bool> predicate) =>
        Through<T, T, IndexedWhereStage<T>>(source, new(predicate));

    public static IAsyncEnumerable<T> Where<T>(
        this IAsyncEnumerable<T> source, Func<T, CancellationToken, ValueTask<bool>> predicate) => source
        .Select(async (T item, CancellationToken token) => (Item: item, IsKept: await predicate(item, token)))
        .Where(static tested => tested.IsKept)
        .Select(static tested => tested.Item);

    public static IAsyncEnumerable<TResult> Select<T, TResult>(
        this IAsyncEnumerable<T> source, Func<T, TResult> selector) =>
        Through<T, TResult, SelectStage<T, TResult>>(source, new(selector));

    public static IAsyncEnumerable<TResult> Select<T, TResult>(
        this IAsyncEnumerable<T> source, Func<T, int, TResult> selector) =>
        Through<T, TResult, IndexedSelectStage<T, TResult>>(source, new(selector));

    public static IAsyncEnumerable<TResult> Select<T, TResult>(
        this IAsyncEnumerable<T> source, Func<T, CancellationToken, ValueTask<TResult>> selector) =>
        Awaited(Throw.IfNull(source, "source"), Throw.IfNull(selector, "selector"));

    public static IAsyncEnumerable<(int Index, T Item)> Index<T>(this IAsyncEnumerable<T> source) =>
        source.Select(static (T item, int index) => (index, item));

    public static IAsyncEnumerable<TResult> SelectMany<T, TResult>(
        this IAsyncEnumerable<T> source, Func<T, IAsyncEnumerable<TResult>> selector) =>
        Flatten(source.Select(selector));

    public static IAsyncEnumerable<TResult> SelectMany<T, TResult>(
        this IAsyncEnumerable<T> source, Func<T, IEnumerable<TResult>> selector) =>
        source.Select(selector).SelectMany(ToAsyncEnumerable);

    public static IAsyncEnumerable<T> Concat<T>(this IAsyncEnumerable<T> first, IAsyncEnumerable<T> second) =>
        Flatten(new[] { Throw.IfNull(first, "first"), Throw.IfNull(second, "second") }.ToAsyncEnumerable());

    public static IAsyncEnumerable<T> Append<T>(this IAsyncEnumerable<T> source, T element) =>
        source.Concat(Repeat(element, 1));

    public static IAsyncEnumerable<T> Prepend<T>(this IAsyncEnumerable<T> source, T element) =>
        Repeat(element, 1).Concat(source);

    public static IAsyncEnumerable<T> Skip<T>(this IAsyncEnumerable<T> source, int count) =>
        Through<T, T, SliceStage<T>>(source, new(count, -1));

    public static IAsyncEnumerable<T> Take<T>(this IAsyncEnumerable<T> source, int count) =>
        count > 0 ? Through<T, T, SliceStage<T>>(source, new(0, count)) : Empty<T>();

    public static IAsyncEnumerable<T> SkipWhile<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate) =>
        Through<T, T, SkipWhileStage<T, WhereStage<T>>>(source, new(new(predicate)));

    public static IAsyncEnumerable<T> TakeWhile<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate) =>
        Through<T, T, TakeWhileStage<T, WhereStage<T>>>(source, new(new(predicate)));

    public static IAsyncEnumerable<T> Distinct<T>(
        this IAsyncEnumerable<T> source, IEqualityComparer<T> comparer = null) =>
        source.DistinctBy(static item => item, comparer);

    public static IAsyncEnumerable<T> DistinctBy<T, TKey>(
        this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        Through<T, T, DistinctStage<T, TKey, SelectStage<T, TKey>>>(source, new(new(keySelector), comparer));

    public static IAsyncEnumerable<T[]> Chunk<T>(this IAsyncEnumerable<T> source, int size) =>
        size < 1 ? throw new ArgumentOutOfRangeException("size") : Chunks(Throw.IfNull(source, "source"), size);

    public static IAsyncEnumerable<T> Reverse<T>(this IAsyncEnumerable<T> source) =>
        Buffered(source, static items => Enumerable.Reverse(items));

    public static IAsyncEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(
        this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        Buffered(source, items => items.GroupBy(keySelector, comparer));

    private static IAsyncEnumerable<TOut> Buffered<T, TOut>(
        IAsyncEnumerable<T> source, Func<List<T>, IEnumerable<TOut>> query) =>
        Knowing(source, items => query(items).ToAsyncEnumerable());

    private static async IAsyncEnumerable<TOut> Through<TIn, TOut, TStage>(
        IAsyncEnumerable<TIn> source, TStage stage, [EnumeratorCancellation] CancellationToken token = default)
        where TStage : struct, IStage<TIn, TOut>
    {
        await using IAsyncEnumerator<TIn> items = source.GetAsyncEnumerator(token);
        while (!stage.IsDone && await items.MoveNextAsync())
        {
            if (stage.Apply<Nothing>(items.Current, out TOut result))
            {
                yield return result;
            }
        }
    }

    private static async IAsyncEnumerable<TOut> Awaited<TIn, TOut>(
        IAsyncEnumerable<TIn> source, Func<TIn, CancellationToken, ValueTask<TOut>> selector,
        [EnumeratorCancellation] CancellationToken token = default)
    {
        await foreach (TIn item in source.WithCancellation(token))
        {
            yield return await selector(item, token);
        }
    }

    private static async IAsyncEnumerable<T> Flatten<T>(
        IAsyncEnumerable<IAsyncEnumerable<T>> parts, [EnumeratorCancellation] CancellationToken token = default)
    {
        await foreach (IAsyncEnumerable<T> part in parts.WithCancellation(token))
        {
            await foreach (T item in part.WithCancellation(token))
            {
                yield return item;
            }
        }
    }

    private static async IAsyncEnumerable<T[]> Chunks<T>(
        IAsyncEnumerable<T> source, int size, [EnumeratorCancellation] CancellationToken token = default)
    {
        await using IAsyncEnumerator<T> items = source.GetAsyncEnumerator(token);
        for (bool hasMore = true; hasMore;)
        {
            var chunk = new List<T>();
            while (chunk.Count < size && (hasMore = await items.MoveNextAsync()))
            {
                chunk.Add(items.Current);
            }

            if (chunk.Count > 0)
            {
                yield return chunk.ToArray();
            }
        }
    }
}
