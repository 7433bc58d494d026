using System.Collections.Generic;
using System.Linq.Expressions;

namespace System.Linq;

// The operators that run a query.
public static partial class Queryable
{
    public static T First<T>(this IQueryable<T> source) => Apply(First, source);

    public static T First<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(First, source, predicate);

    public static T FirstOrDefault<T>(this IQueryable<T> source) => Apply(FirstOrDefault, source);

    public static T FirstOrDefault<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(FirstOrDefault, source, predicate);

    public static T Last<T>(this IQueryable<T> source) => Apply(Last, source);

    public static T Last<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(Last, source, predicate);

    public static T LastOrDefault<T>(this IQueryable<T> source) => Apply(LastOrDefault, source);

    public static T LastOrDefault<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(LastOrDefault, source, predicate);

    public static T Single<T>(this IQueryable<T> source) => Apply(Single, source);

    public static T Single<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(Single, source, predicate);

    public static T SingleOrDefault<T>(this IQueryable<T> source) => Apply(SingleOrDefault, source);

    public static T SingleOrDefault<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(SingleOrDefault, source, predicate);

    public static bool Any<T>(this IQueryable<T> source) => Apply(Any, source);

    public static bool Any<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(Any, source, predicate);

    public static int Count<T>(this IQueryable<T> source) => Apply(Count, source);

    public static int Count<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(Count, source, predicate);

    public static long LongCount<T>(this IQueryable<T> source) => Apply(LongCount, source);

    public static long LongCount<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(LongCount, source, predicate);

    public static bool All<T>(this IQueryable<T> source, Expression<Func<T, bool>> predicate) =>
        Apply(All, source, predicate);

    public static bool Contains<T>(this IQueryable<T> source, T item) => Apply(Contains, source, item);

    public static bool SequenceEqual<T>(this IQueryable<T> source, IEnumerable<T> source2) =>
        Apply(SequenceEqual, source, source2);

    public static T ElementAt<T>(this IQueryable<T> source, int index) => Apply(ElementAt, source, index);

    public static T Aggregate<T>(this IQueryable<T> source, Expression<Func<T, T, T>> func) =>
        Apply(Aggregate, source, func);

    public static TTotal Aggregate<T, TTotal>(
        this IQueryable<T> source, TTotal seed, Expression<Func<TTotal, T, TTotal>> func) =>
        Apply(Aggregate, source, seed, func);

    public static T Min<T>(this IQueryable<T> source) => Apply(Min, source);

    public static TResult Min<T, TResult>(this IQueryable<T> source, Expression<Func<T, TResult>> selector) =>
        Apply(Min, source, selector);

    public static T MinBy<T, TKey>(this IQueryable<T> source, Expression<Func<T, TKey>> keySelector) =>
        Apply(MinBy, source, keySelector);

    public static T Max<T>(this IQueryable<T> source) => Apply(Max, source);

    public static TResult Max<T, TResult>(this IQueryable<T> source, Expression<Func<T, TResult>> selector) =>
        Apply(Max, source, selector);

    public static T MaxBy<T, TKey>(this IQueryable<T> source, Expression<Func<T, TKey>> keySelector) =>
        Apply(MaxBy, source, keySelector);
}
