using System.Collections.ObjectModel;

namespace System.Linq.Expressions;

/// <summary>A function. Its type is that of its delegate.</summary>
public abstract class LambdaExpression : Expression
{
    internal LambdaExpression(
        Type type, Expression body, string name, bool tailCall, ReadOnlyCollection<ParameterExpression> parameters)
        : base(ExpressionType.Lambda, type)
    {
        Body = body;
        Name = name;
        TailCall = tailCall;
        Parameters = parameters;
    }

    public Expression Body { get; }

    public string Name { get; }

    public bool TailCall { get; }

    public ReadOnlyCollection<ParameterExpression> Parameters { get; }

    public Type ReturnType => Type.GetMethod("Invoke").ReturnType;

    /// <summary>The type <c>Expression&lt;TDelegate&gt;</c> that it has when quoted.</summary>
    internal Type QuotedType => GetType();

    public Delegate Compile() => LambdaCompiler.Compile(this);

    /// <summary>There is no interpreter to prefer.</summary>
    public Delegate Compile(bool preferInterpretation) => Compile();
}
