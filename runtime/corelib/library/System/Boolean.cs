namespace System;

/// <summary>The type <c>bool</c>.</summary>
public readonly partial struct Boolean : IComparable, IComparable<bool>, IEquatable<bool>, ISpanParsable<bool>
{
    public static readonly string TrueString = "True";
    public static readonly string FalseString = "False";

    public bool Equals(bool obj) => this == obj;

    public override bool Equals(object obj) => obj is bool other && this == other;

    public override int GetHashCode() => this ? 1 : 0;

    public int CompareTo(bool value) => GetHashCode() - value.GetHashCode();

    public int CompareTo(object obj) => obj is bool other ? CompareTo(other) : Throw.UnlessNull(obj, "Boolean");

    public override string ToString() => this ? "True" : "False";

    public string ToString(IFormatProvider provider) => ToString();

    public bool TryFormat(Span<char> destination, out int charsWritten) =>
        ToString().TryCopyTo(destination, out charsWritten);

    public static bool Parse(string value) => Parse(Throw.IfNull(value, "value").AsSpan());

    public static bool Parse(ReadOnlySpan<char> value) => TryParse(value, out bool result)
        ? result
        : throw new FormatException("String '" + value.ToString() + "' was not recognized as a valid Boolean.");

    public static bool TryParse(string value, out bool result) => TryParse(value.AsSpan(), out result);

    public static bool TryParse(ReadOnlySpan<char> value, out bool result)
    {
        value = value.Trim('\0').Trim();
        result = value.Equals("True", StringComparison.OrdinalIgnoreCase);
        return result || value.Equals("False", StringComparison.OrdinalIgnoreCase);
    }

    static bool IParsable<bool>.Parse(string s, IFormatProvider provider) => Parse(s);

    static bool IParsable<bool>.TryParse(string s, IFormatProvider provider, out bool result) =>
        TryParse(s, out result);

    static bool ISpanParsable<bool>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s);

    static bool ISpanParsable<bool>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out bool result) =>
        TryParse(s, out result);
}
