using System.Linq.Expressions;

namespace System.Linq;

/// <summary>Makes queries from expressions, and runs them.</summary>
public interface IQueryProvider
{
    IQueryable CreateQuery(Expression expression);

    IQueryable<TElement> CreateQuery<TElement>(Expression expression);

    object Execute(Expression expression);

    TResult Execute<TResult>(Expression expression);
}
