using System.Collections;
using System.Collections.Generic;
using System.Linq.Expressions;

namespace System.Linq;

/// <summary>A sequence that is described by an expression, for a provider to run.</summary>
public interface IQueryable : IEnumerable
{
    Type ElementType { get; }

    Expression Expression { get; }

    IQueryProvider Provider { get; }
}

/// <inheritdoc/>
public interface IQueryable<out T> : IEnumerable<T>, IQueryable;

/// <summary>A query that can be sorted further.</summary>
public interface IOrderedQueryable : IQueryable;

/// <inheritdoc/>
public interface IOrderedQueryable<out T> : IQueryable<T>, IOrderedQueryable;
