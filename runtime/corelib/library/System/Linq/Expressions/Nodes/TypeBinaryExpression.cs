namespace System.Linq.Expressions;

/// <summary>A test of a value's type.</summary>
public sealed class TypeBinaryExpression : Expression
{
    internal TypeBinaryExpression(ExpressionType nodeType, Expression expression, Type typeOperand)
        : base(nodeType, typeof(bool))
    {
        Expression = expression;
        TypeOperand = typeOperand;
    }

    public Expression Expression { get; }

    public Type TypeOperand { get; }

    public TypeBinaryExpression Update(Expression expression) =>
        expression == Expression ? this : new(NodeType, Require.Readable(expression, "expression"), TypeOperand);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitTypeBinary(this);
}
