using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

/// <summary>The query operators. This part has those that filter and project.</summary>
public static partial class Enumerable
{
    public static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> source) => source;

    public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
        new StagedQuery<T, T, WhereStage<T>>(source, new(predicate));

    public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) =>
        new StagedQuery<T, T, IndexedWhereStage<T>>(source, new(predicate));

    public static IEnumerable<TResult> Select<T, TResult>(this IEnumerable<T> source, Func<T, TResult> selector) =>
        source is StagedQuery<T, T, WhereStage<T>> filtered
            ? new StagedQuery<T, TResult, WhereSelectStage<T, TResult>>(
                filtered.Input, new(filtered.Stage, new(selector)))
            : new SelectQuery<T, TResult>(source, new(selector));

    public static IEnumerable<TResult> Select<T, TResult>(this IEnumerable<T> source, Func<T, int, TResult> selector) =>
        new StagedQuery<T, TResult, IndexedSelectStage<T, TResult>>(source, new(selector));

    public static IEnumerable<(int Index, T Item)> Index<T>(this IEnumerable<T> source) =>
        source.Select(static (item, index) => (index, item));

    public static IEnumerable<TResult> SelectMany<T, TResult>(
        this IEnumerable<T> source, Func<T, IEnumerable<TResult>> selector) =>
        new FlattenQuery<T, TResult>(Throw.IfNull(source, "source"), Throw.IfNull(selector, "selector"));

    public static IEnumerable<TResult> SelectMany<T, TResult>(
        this IEnumerable<T> source, Func<T, int, IEnumerable<TResult>> selector) =>
        source.Select(selector).SelectMany(static items => items);

    public static IEnumerable<TResult> SelectMany<T, TCollection, TResult>(
        this IEnumerable<T> source, Func<T, IEnumerable<TCollection>> collectionSelector,
        Func<T, TCollection, TResult> resultSelector)
    {
        Throw.IfNull(collectionSelector, "collectionSelector");
        Throw.IfNull(resultSelector, "resultSelector");
        return source.SelectMany(outer => collectionSelector(outer).Select(inner => resultSelector(outer, inner)));
    }

    public static IEnumerable<TResult> SelectMany<T, TCollection, TResult>(
        this IEnumerable<T> source, Func<T, int, IEnumerable<TCollection>> collectionSelector,
        Func<T, TCollection, TResult> resultSelector)
    {
        Throw.IfNull(collectionSelector, "collectionSelector");
        Throw.IfNull(resultSelector, "resultSelector");
        return source.SelectMany(
            (outer, index) => collectionSelector(outer, index).Select(inner => resultSelector(outer, inner)));
    }

    public static IEnumerable<TResult> OfType<TResult>(this IEnumerable source) =>
        new StagedQuery<object, TResult, OfTypeStage<TResult>>(AsObjects(source), default);

    public static IEnumerable<TResult> Cast<TResult>(this IEnumerable source) =>
        source as IEnumerable<TResult> ?? AsObjects(source).Select(static item => (TResult)item);

    private static IEnumerable<object> AsObjects(IEnumerable source) =>
        source as IEnumerable<object> ?? Box(Throw.IfNull(source, "source"));

    private static IEnumerable<object> Box(IEnumerable source)
    {
        foreach (object item in source)
        {
            yield return item;
        }
    }
}
