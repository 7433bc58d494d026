namespace System.Runtime.InteropServices;

/// <summary>How strings reach native code. <see cref="Unicode"/> is UTF-16, and the others are UTF-8.</summary>
public enum CharSet
{
    None = 1,
    Ansi,
    Unicode,
    Auto,
}
