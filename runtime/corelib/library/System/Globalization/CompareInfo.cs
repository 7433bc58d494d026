namespace System.Globalization;

/// <summary>The invariant culture's way of comparing, which is ordinal and may ignore case.</summary>
public sealed class CompareInfo
{
    internal CompareInfo()
    {
    }

    public string Name => "";

    public int Compare(string string1, string string2) => Compare(string1, string2, CompareOptions.None);

    public int Compare(string string1, string string2, CompareOptions options) =>
        string.Compare(string1, string2, ComparisonOf(options));

    public int IndexOf(string source, string value, CompareOptions options = 0) => IndexOf(source, value, 0, options);

    public int IndexOf(string source, string value, int startIndex, CompareOptions options = 0) =>
        Throw.IfNull(source, "source").IndexOf(value, startIndex, ComparisonOf(options));

    public int IndexOf(string source, char value, CompareOptions options = 0) =>
        IndexOf(source, value.ToString(), options);

    public int LastIndexOf(string source, string value, CompareOptions options = 0) =>
        Throw.IfNull(source, "source").LastIndexOf(value, ComparisonOf(options));

    public bool IsPrefix(string source, string prefix, CompareOptions options = 0) =>
        Throw.IfNull(source, "source").StartsWith(prefix, ComparisonOf(options));

    public bool IsSuffix(string source, string suffix, CompareOptions options = 0) =>
        Throw.IfNull(source, "source").EndsWith(suffix, ComparisonOf(options));

    public int GetHashCode(string source, CompareOptions options) => GetStringComparer(options).GetHashCode(source);

    public StringComparer GetStringComparer(CompareOptions options) =>
        StringComparer.FromComparison(ComparisonOf(options));

    internal static StringComparison ComparisonOf(CompareOptions options) =>
        (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0
            ? StringComparison.OrdinalIgnoreCase
            : StringComparison.Ordinal;
}
