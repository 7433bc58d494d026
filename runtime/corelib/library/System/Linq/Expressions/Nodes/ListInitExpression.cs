using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Linq.Expressions;

/// <summary>A collection initializer.</summary>
public sealed class ListInitExpression : Expression
{
    internal ListInitExpression(NewExpression newExpression, ReadOnlyCollection<ElementInit> initializers)
        : base(ExpressionType.ListInit, newExpression.Type)
    {
        NewExpression = newExpression;
        Initializers = initializers;
    }

    public NewExpression NewExpression { get; }

    public ReadOnlyCollection<ElementInit> Initializers { get; }

    public override bool CanReduce => true;

    public override Expression Reduce() => Reductions.OfInitializer(NewExpression, [], Initializers);

    public ListInitExpression Update(NewExpression newExpression, IEnumerable<ElementInit> initializers) =>
        newExpression == NewExpression && Require.AreSame(initializers, Initializers)
            ? this
            : ListInit(newExpression, initializers);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitListInit(this);
}
