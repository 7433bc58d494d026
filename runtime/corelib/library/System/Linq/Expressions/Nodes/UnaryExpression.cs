using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>An operator with one operand, a conversion, a quotation or a <c>throw</c>.</summary>
public sealed class UnaryExpression : Expression
{
    internal UnaryExpression(ExpressionType nodeType, Type type, Expression operand, MethodInfo method)
        : base(nodeType, type)
    {
        Operand = operand;
        Method = method;
    }

    public Expression Operand { get; }

    public MethodInfo Method { get; }

    /// <summary>Whether the operand or the result is the nullable form of what the operator takes or gives.</summary>
    public bool IsLifted => NodeType is not (ExpressionType.TypeAs or ExpressionType.Quote or ExpressionType.Throw)
        && (LiftsOperand || (TypeRules.IsNullable(Type) && Method?.ReturnType != Type));

    public bool IsLiftedToNull => IsLifted && TypeRules.IsNullable(Type);

    public override bool CanReduce =>
        NodeType is >= ExpressionType.PreIncrementAssign and <= ExpressionType.PostDecrementAssign;

    internal bool LiftsOperand =>
        TypeRules.IsNullable(Operand.Type) && (Method is null || TypeRules.ParameterType(Method, 0) != Operand.Type);

    public override Expression Reduce() => CanReduce ? Reductions.OfStep(this) : this;

    public UnaryExpression Update(Expression operand) =>
        operand == Operand ? this : MakeUnary(NodeType, operand, Type, Method);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitUnary(this);
}
