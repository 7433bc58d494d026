namespace System.Runtime.InteropServices;

/// <summary>The ways of placing a type's fields.</summary>
public enum LayoutKind
{
    Sequential = 0,
    Explicit = 2,
    Auto = 3,
}
