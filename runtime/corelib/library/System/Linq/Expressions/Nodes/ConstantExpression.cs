namespace System.Linq.Expressions;

/// <summary>A value.</summary>
public sealed class ConstantExpression : Expression
{
    internal ConstantExpression(Type type, object value)
        : base(ExpressionType.Constant, type)
    {
        Value = value;
    }

    public object Value { get; }

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitConstant(this);
}
