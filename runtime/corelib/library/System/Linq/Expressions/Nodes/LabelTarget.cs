namespace System.Linq.Expressions;

/// <summary>What jumps go to, and the type of the value that they bring.</summary>
public sealed class LabelTarget
{
    internal LabelTarget(Type type, string name)
    {
        Type = type;
        Name = name;
    }

    public Type Type { get; }

    public string Name { get; }

    public override string ToString() => string.IsNullOrEmpty(Name) ? "UnamedLabel" : Name;
}
