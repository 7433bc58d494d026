using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>An indexer; with none, an array's element.</summary>
public sealed class IndexExpression : Expression
{
    internal IndexExpression(
        Type type, Expression @object, PropertyInfo indexer, ReadOnlyCollection<Expression> arguments)
        : base(ExpressionType.Index, type)
    {
        Object = @object;
        Indexer = indexer;
        Arguments = arguments;
    }

    public Expression Object { get; }

    public PropertyInfo Indexer { get; }

    public ReadOnlyCollection<Expression> Arguments { get; }

    public IndexExpression Update(Expression @object, IEnumerable<Expression> arguments) =>
        @object == Object && Require.AreSame(arguments, Arguments) ? this : MakeIndex(@object, Indexer, arguments);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitIndex(this);
}
