using System.Collections;
using System.Collections.Generic;
using System.Linq.Expressions;

namespace System.Linq;

/// <summary>A query of objects in memory, which runs as the same operators of <see cref="Enumerable"/>.</summary>
public class EnumerableQuery<T> : IOrderedQueryable<T>, IQueryProvider
{
    // Null unless this is where a query starts.
    private readonly IEnumerable<T> items;
    private readonly Expression expression;

    public EnumerableQuery(IEnumerable<T> enumerable) => (items, expression) = (enumerable, Expression.Constant(this));

    public EnumerableQuery(Expression expression) => this.expression = expression;

    Type IQueryable.ElementType => typeof(T);

    Expression IQueryable.Expression => expression;

    IQueryProvider IQueryable.Provider => this;

    public override string ToString() => items == null ? expression.ToString() : items.ToString();

    IEnumerator<T> IEnumerable<T>.GetEnumerator() => (items ?? (IEnumerable<T>)Run(expression)).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<T>)this).GetEnumerator();

    IQueryable IQueryProvider.CreateQuery(Expression expression) => (IQueryable)Activator.CreateInstance(
        typeof(EnumerableQuery<>).MakeGenericType(Queryable.ElementOf(expression.Type)), expression);

    IQueryable<TElement> IQueryProvider.CreateQuery<TElement>(Expression expression) =>
        new EnumerableQuery<TElement>(Throw.IfNull(expression, "expression"));

    object IQueryProvider.Execute(Expression expression) => Run(expression);

    TResult IQueryProvider.Execute<TResult>(Expression expression) => (TResult)Run(expression);

    private static object Run(Expression query) => Expression.Lambda<Func<object>>(
        Expression.Convert(QueryTranslator.Translate(Throw.IfNull(query, "expression")), typeof(object))).Compile()();
}
