using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Linq.Expressions;

/// <summary>An object initializer.</summary>
public sealed class MemberInitExpression : Expression
{
    internal MemberInitExpression(NewExpression newExpression, ReadOnlyCollection<MemberBinding> bindings)
        : base(ExpressionType.MemberInit, newExpression.Type)
    {
        NewExpression = newExpression;
        Bindings = bindings;
    }

    public NewExpression NewExpression { get; }

    public ReadOnlyCollection<MemberBinding> Bindings { get; }

    public override bool CanReduce => true;

    public override Expression Reduce() => Reductions.OfInitializer(NewExpression, Bindings, []);

    public MemberInitExpression Update(NewExpression newExpression, IEnumerable<MemberBinding> bindings) =>
        newExpression == NewExpression && Require.AreSame(bindings, Bindings)
            ? this
            : MemberInit(newExpression, bindings);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitMemberInit(this);
}
