namespace System.Globalization;

/// <summary>How strings are compared. The invariant culture can only ignore case.</summary>
[Flags]
public enum CompareOptions
{
    None = 0,
    IgnoreCase = 1,
    IgnoreNonSpace = 2,
    IgnoreSymbols = 4,
    IgnoreKanaType = 8,
    IgnoreWidth = 16,
    NumericOrdering = 32,
    OrdinalIgnoreCase = 1 << 28,
    StringSort = 1 << 29,
    Ordinal = 1 << 30,
}
