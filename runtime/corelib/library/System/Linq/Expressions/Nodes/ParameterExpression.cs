namespace System.Linq.Expressions;

/// <summary>A parameter or a variable. It is known by its identity, not by its name.</summary>
public sealed class ParameterExpression : Expression
{
    internal ParameterExpression(Type type, string name, bool isByRef)
        : base(ExpressionType.Parameter, type)
    {
        Name = name;
        IsByRef = isByRef;
    }

    public string Name { get; }

    public bool IsByRef { get; }

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitParameter(this);
}
