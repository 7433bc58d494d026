namespace System.Linq.Expressions;

/// <summary>A jump, which may bring a value to its label.</summary>
public sealed class GotoExpression : Expression
{
    internal GotoExpression(Type type, GotoExpressionKind kind, LabelTarget target, Expression value)
        : base(ExpressionType.Goto, type)
    {
        Kind = kind;
        Target = target;
        Value = value;
    }

    public GotoExpressionKind Kind { get; }

    public LabelTarget Target { get; }

    public Expression Value { get; }

    public GotoExpression Update(LabelTarget target, Expression value) =>
        target == Target && value == Value ? this : MakeGoto(Kind, target, value, Type);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitGoto(this);
}
