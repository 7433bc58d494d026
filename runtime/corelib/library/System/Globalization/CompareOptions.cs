namespace System.Globalization;

/// <summary>How strings are compared. The invariant culture can only ignore case.</summary>
[Flags]
public enum CompareOptions
{
    None = 0,
    IgnoreCase = 1,
    OrdinalIgnoreCase = 1 << 28,
    Ordinal = 1 << 30,
}
