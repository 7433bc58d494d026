namespace System.Linq.Expressions;

/// <summary>The zero value of a type; for <c>void</c>, nothing.</summary>
public sealed class DefaultExpression : Expression
{
    internal DefaultExpression(Type type)
        : base(ExpressionType.Default, type)
    {
    }

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitDefault(this);
}
