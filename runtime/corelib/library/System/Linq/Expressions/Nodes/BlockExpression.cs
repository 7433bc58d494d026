using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Linq.Expressions;

/// <summary>Variables, and expressions in sequence. It yields the last.</summary>
public sealed class BlockExpression : Expression
{
    internal BlockExpression(
        Type type, ReadOnlyCollection<ParameterExpression> variables, ReadOnlyCollection<Expression> expressions)
        : base(ExpressionType.Block, type)
    {
        Variables = variables;
        Expressions = expressions;
    }

    public ReadOnlyCollection<ParameterExpression> Variables { get; }

    public ReadOnlyCollection<Expression> Expressions { get; }

    public Expression Result => Expressions[Expressions.Count - 1];

    public BlockExpression Update(IEnumerable<ParameterExpression> variables, IEnumerable<Expression> expressions) =>
        Require.AreSame(variables, Variables) && Require.AreSame(expressions, Expressions)
            ? this
            : Block(Type, variables, expressions);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitBlock(this);
}
