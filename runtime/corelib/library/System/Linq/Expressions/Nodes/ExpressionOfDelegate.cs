using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Linq.Expressions;

/// <summary>A function whose delegate type is known. A C# lambda converts to it.</summary>
public sealed class Expression<TDelegate> : LambdaExpression
{
    internal Expression(Expression body, string name, bool tailCall, ReadOnlyCollection<ParameterExpression> parameters)
        : base(typeof(TDelegate), body, name, tailCall, parameters)
    {
    }

    public new TDelegate Compile() => (TDelegate)(object)base.Compile();

    public new TDelegate Compile(bool preferInterpretation) => Compile();

    public Expression<TDelegate> Update(Expression body, IEnumerable<ParameterExpression> parameters) =>
        body == Body && Require.AreSame(parameters, Parameters)
            ? this
            : Lambda<TDelegate>(body, Name, TailCall, parameters);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitLambda(this);
}
