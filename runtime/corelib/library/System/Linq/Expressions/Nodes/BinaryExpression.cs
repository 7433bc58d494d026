using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>An operator with two operands, an assignment, or an array's element.</summary>
public sealed class BinaryExpression : Expression
{
    internal BinaryExpression(
        ExpressionType nodeType,
        Type type,
        Expression left,
        Expression right,
        MethodInfo method,
        LambdaExpression conversion)
        : base(nodeType, type)
    {
        Left = left;
        Right = right;
        Method = method;
        Conversion = conversion;
    }

    public Expression Left { get; }

    public Expression Right { get; }

    public MethodInfo Method { get; }

    public LambdaExpression Conversion { get; }

    /// <summary>Whether the operands are the nullable forms of what the operator takes.</summary>
    public bool IsLifted => NodeType is not (ExpressionType.Coalesce or ExpressionType.Assign)
        && TypeRules.IsNullable(Left.Type)
        && (Method is null || TypeRules.ParameterType(Method, 0) != Left.Type);

    public bool IsLiftedToNull => IsLifted && TypeRules.IsNullable(Type);

    public override bool CanReduce => BinaryOperators.WithoutAssignment(NodeType) != NodeType;

    internal bool ComparesReferences =>
        NodeType is ExpressionType.Equal or ExpressionType.NotEqual
            && Method is null && !Left.Type.IsValueType && !Right.Type.IsValueType;

    public override Expression Reduce() => CanReduce ? Reductions.OfAssignment(this) : this;

    public BinaryExpression Update(Expression left, LambdaExpression conversion, Expression right) =>
        left == Left && conversion == Conversion && right == Right
            ? this
            : ComparesReferences
                ? BinaryOperators.OfReferences(NodeType, left, right)
                : MakeBinary(NodeType, left, right, IsLiftedToNull, Method, conversion);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitBinary(this);
}
