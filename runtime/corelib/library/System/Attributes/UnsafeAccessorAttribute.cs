namespace System.Runtime.CompilerServices;

/// <summary>Gives an <c>extern</c> method a body that reaches a member which is not accessible.</summary>
[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class UnsafeAccessorAttribute : Attribute
{
    public UnsafeAccessorAttribute(UnsafeAccessorKind kind) => Kind = kind;

    public UnsafeAccessorKind Kind { get; }

    public string Name { get; set; }
}
