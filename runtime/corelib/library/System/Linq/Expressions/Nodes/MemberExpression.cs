using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>A field or a property. A static one has no expression.</summary>
public sealed class MemberExpression : Expression
{
    internal MemberExpression(Type type, Expression expression, MemberInfo member)
        : base(ExpressionType.MemberAccess, type)
    {
        Expression = expression;
        Member = member;
    }

    public Expression Expression { get; }

    public MemberInfo Member { get; }

    public MemberExpression Update(Expression expression) =>
        expression == Expression ? this : MakeMemberAccess(expression, Member);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitMember(this);
}
