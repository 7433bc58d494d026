using System.Collections.Generic;
using System.Linq.Expressions;

namespace System.Linq;

// The operators that give another query.
public static partial class Queryable
{
    public static IQueryable<T> Where<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(Where, source, predicate);

    public static IQueryable<T> Where<T>(this IQueryable<T> source, Expression<Func<T, int, bool>> predicate) =>
        Apply(Where, source, predicate);

    public static IQueryable<TResult> Select<T, TResult>(
        this IQueryable<T> source, Expression<Func<T, TResult>> selector) => Apply(Select, source, selector);

    public static IQueryable<TResult> Select<T, TResult>(
        this IQueryable<T> source, Expression<Func<T, int, TResult>> selector) => Apply(Select, source, selector);

    public static IQueryable<TResult> SelectMany<T, TResult>(
        this IQueryable<T> source, Expression<Func<T, IEnumerable<TResult>>> selector) =>
        Apply(SelectMany, source, selector);

    public static IQueryable<TResult> SelectMany<T, TItem, TResult>(
        this IQueryable<T> source, Expression<Func<T, IEnumerable<TItem>>> collectionSelector,
        Expression<Func<T, TItem, TResult>> resultSelector) =>
        Apply(SelectMany, source, collectionSelector, resultSelector);

    public static IQueryable<IGrouping<TKey, T>> GroupBy<T, TKey>(
        this IQueryable<T> source, Expression<Func<T, TKey>> keySelector) => Apply(GroupBy, source, keySelector);

    public static IQueryable<IGrouping<TKey, TElement>> GroupBy<T, TKey, TElement>(
        this IQueryable<T> source, Expression<Func<T, TKey>> keySelector,
        Expression<Func<T, TElement>> elementSelector) => Apply(GroupBy, source, keySelector, elementSelector);

    public static IQueryable<TResult> GroupBy<T, TKey, TResult>(
        this IQueryable<T> source, Expression<Func<T, TKey>> keySelector,
        Expression<Func<TKey, IEnumerable<T>, TResult>> resultSelector) =>
        Apply(GroupBy, source, keySelector, resultSelector);

    public static IQueryable<T> DistinctBy<T, TKey>(this IQueryable<T> source, Expression<Func<T, TKey>> keySelector) =>
        Apply(DistinctBy, source, keySelector);

    public static IQueryable<TResult> Zip<T, TSecond, TResult>(
        this IQueryable<T> source, IEnumerable<TSecond> source2,
        Expression<Func<T, TSecond, TResult>> resultSelector) => Apply(Zip, source, source2, resultSelector);

    public static IQueryable<TResult> Join<T, TInner, TKey, TResult>(
        this IQueryable<T> source, IEnumerable<TInner> inner, Expression<Func<T, TKey>> outerKeySelector,
        Expression<Func<TInner, TKey>> innerKeySelector, Expression<Func<T, TInner, TResult>> resultSelector) =>
        Apply(Join, source, inner, outerKeySelector, innerKeySelector, resultSelector);

    public static IQueryable<TResult> GroupJoin<T, TInner, TKey, TResult>(
        this IQueryable<T> source, IEnumerable<TInner> inner, Expression<Func<T, TKey>> outerKeySelector,
        Expression<Func<TInner, TKey>> innerKeySelector,
        Expression<Func<T, IEnumerable<TInner>, TResult>> resultSelector) =>
        Apply(GroupJoin, source, inner, outerKeySelector, innerKeySelector, resultSelector);

    public static IQueryable<T> Skip<T>(this IQueryable<T> source, int count) => Apply(Skip, source, count);

    public static IQueryable<T> Take<T>(this IQueryable<T> source, int count) => Apply(Take, source, count);

    public static IQueryable<T> SkipLast<T>(this IQueryable<T> source, int count) => Apply(SkipLast, source, count);

    public static IQueryable<T> TakeLast<T>(this IQueryable<T> source, int count) => Apply(TakeLast, source, count);

    public static IQueryable<T> SkipWhile<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(SkipWhile, source, predicate);

    public static IQueryable<T> TakeWhile<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(TakeWhile, source, predicate);

    public static IQueryable<T> Concat<T>(this IQueryable<T> source, IEnumerable<T> source2) =>
        Apply(Concat, source, source2);

    public static IQueryable<T> Union<T>(this IQueryable<T> source, IEnumerable<T> source2) =>
        Apply(Union, source, source2);

    public static IQueryable<T> Intersect<T>(this IQueryable<T> source, IEnumerable<T> source2) =>
        Apply(Intersect, source, source2);

    public static IQueryable<T> Except<T>(this IQueryable<T> source, IEnumerable<T> source2) =>
        Apply(Except, source, source2);

    public static IQueryable<T> Distinct<T>(this IQueryable<T> source) => Apply(Distinct, source);

    public static IQueryable<T> Reverse<T>(this IQueryable<T> source) => Apply(Reverse, source);

    public static IQueryable<T> DefaultIfEmpty<T>(this IQueryable<T> source) => Apply(DefaultIfEmpty, source);

    public static IQueryable<T> Append<T>(this IQueryable<T> source, T element) => Apply(Append, source, element);

    public static IQueryable<T> Prepend<T>(this IQueryable<T> source, T element) => Apply(Prepend, source, element);

    public static IQueryable<TResult> Cast<TResult>(this IQueryable source) => Apply(Cast<TResult>, source);

    public static IQueryable<TResult> OfType<TResult>(this IQueryable source) => Apply(OfType<TResult>, source);

    public static IOrderedQueryable<T> OrderBy<T, TKey>(
        this IQueryable<T> source, Expression<Func<T, TKey>> keySelector) => Apply(OrderBy, source, keySelector);

    public static IOrderedQueryable<T> OrderBy<T, TKey>(
        this IQueryable<T> source, Expression<Func<T, TKey>> keySelector, IComparer<TKey> comparer) =>
        Apply(OrderBy, source, keySelector, comparer);

    public static IOrderedQueryable<T> OrderByDescending<T, TKey>(
        this IQueryable<T> source, Expression<Func<T, TKey>> keySelector) =>
        Apply(OrderByDescending, source, keySelector);

    public static IOrderedQueryable<T> OrderByDescending<T, TKey>(
        this IQueryable<T> source, Expression<Func<T, TKey>> keySelector, IComparer<TKey> comparer) =>
        Apply(OrderByDescending, source, keySelector, comparer);

    public static IOrderedQueryable<T> ThenBy<T, TKey>(
        this IOrderedQueryable<T> source, Expression<Func<T, TKey>> keySelector) => Apply(ThenBy, source, keySelector);

    public static IOrderedQueryable<T> ThenBy<T, TKey>(
        this IOrderedQueryable<T> source, Expression<Func<T, TKey>> keySelector, IComparer<TKey> comparer) =>
        Apply(ThenBy, source, keySelector, comparer);

    public static IOrderedQueryable<T> ThenByDescending<T, TKey>(
        this IOrderedQueryable<T> source, Expression<Func<T, TKey>> keySelector) =>
        Apply(ThenByDescending, source, keySelector);

    public static IOrderedQueryable<T> ThenByDescending<T, TKey>(
        this IOrderedQueryable<T> source, Expression<Func<T, TKey>> keySelector, IComparer<TKey> comparer) =>
        Apply(ThenByDescending, source, keySelector, comparer);
}
