namespace System.Runtime.CompilerServices;

/// <summary>The kind of member that an accessor reaches.</summary>
public enum UnsafeAccessorKind
{
    Constructor,
    Method,
    StaticMethod,
    Field,
    StaticField,
}
