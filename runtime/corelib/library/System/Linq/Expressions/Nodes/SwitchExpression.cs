using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>A choice by a value.</summary>
public sealed class SwitchExpression : Expression
{
    internal SwitchExpression(
        Type type,
        Expression switchValue,
        ReadOnlyCollection<SwitchCase> cases,
        Expression defaultBody,
        MethodInfo comparison)
        : base(ExpressionType.Switch, type)
    {
        SwitchValue = switchValue;
        Cases = cases;
        DefaultBody = defaultBody;
        Comparison = comparison;
    }

    public Expression SwitchValue { get; }

    public ReadOnlyCollection<SwitchCase> Cases { get; }

    public Expression DefaultBody { get; }

    public MethodInfo Comparison { get; }

    public SwitchExpression Update(Expression switchValue, IEnumerable<SwitchCase> cases, Expression defaultBody) =>
        switchValue == SwitchValue && Require.AreSame(cases, Cases) && defaultBody == DefaultBody
            ? this
            : Switch(Type, switchValue, defaultBody, Comparison, cases);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitSwitch(this);
}
