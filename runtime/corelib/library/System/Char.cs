using System.Globalization;

namespace System;

/// <summary>A UTF-16 code unit, the type <c>char</c>.</summary>
public readonly partial struct Char
{
    public const char MinValue = '\0';
    public const char MaxValue = '\uFFFF';

    public bool Equals(char obj) => this == obj;

    public override bool Equals(object obj) => obj is char other && this == other;

    public override int GetHashCode() => (int)this | ((int)this << 16);

    public int CompareTo(char value) => this - value;

    public int CompareTo(object value) => value is char other ? CompareTo(other) : Throw.UnlessNull(value, "Char");

    public override string ToString() => ToString(this);

    public string ToString(IFormatProvider provider) => ToString(this);

    string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString(this);

    bool ISpanFormattable.TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        ToString().TryCopyTo(destination, out charsWritten);

    public static string ToString(char c)
    {
        string text = Runtime.Intrinsic.NewString(1);
        Runtime.Intrinsic.StringData(text) = c;
        return text;
    }

    public static char Parse(string s) => TryParse(Throw.IfNull(s, "s"), out char result)
        ? result
        : throw new FormatException("String must be exactly one character long.");

    public static bool TryParse(string s, out char result)
    {
        bool isSingle = s != null && s.Length == 1;
        result = isSingle ? s[0] : '\0';
        return isSingle;
    }

    static char IParsable<char>.Parse(string s, IFormatProvider provider) => Parse(s);

    static bool IParsable<char>.TryParse(string s, IFormatProvider provider, out char result) =>
        TryParse(s, out result);

    public static bool IsBetween(char c, char minInclusive, char maxInclusive) =>
        (uint)(c - minInclusive) <= (uint)(maxInclusive - minInclusive);

    public static bool IsAscii(char c) => c < 128;
    public static bool IsAsciiDigit(char c) => (uint)(c - '0') <= 9;
    public static bool IsAsciiLetter(char c) => (uint)((c | 32) - 'a') <= 25;
    public static bool IsAsciiLetterLower(char c) => (uint)(c - 'a') <= 25;
    public static bool IsAsciiLetterUpper(char c) => (uint)(c - 'A') <= 25;
    public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) || IsAsciiDigit(c);
    public static bool IsAsciiHexDigit(char c) => IsAsciiDigit(c) || (uint)((c | 32) - 'a') <= 5;
    public static bool IsAsciiHexDigitLower(char c) => IsAsciiDigit(c) || IsBetween(c, 'a', 'f');
    public static bool IsAsciiHexDigitUpper(char c) => IsAsciiDigit(c) || IsBetween(c, 'A', 'F');

    public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);
    public static bool IsLetterOrDigit(string s, int index) => IsLetter(s, index) || IsDigit(s, index);
    public static bool IsWhiteSpace(string s, int index) => IsWhiteSpace(At(s, index));

    public static bool IsWhiteSpace(char c) =>
        c <= ' ' ? c == ' ' || IsBetween(c, '\t', '\r') : c >= '\u0085' && (c == '\u0085' || IsSeparatorCode(c));

    public static bool IsSurrogate(char c) => IsBetween(c, '\uD800', '\uDFFF');
    public static bool IsHighSurrogate(char c) => IsBetween(c, '\uD800', '\uDBFF');
    public static bool IsLowSurrogate(char c) => IsBetween(c, '\uDC00', '\uDFFF');
    public static bool IsSurrogate(string s, int index) => IsSurrogate(At(s, index));
    public static bool IsHighSurrogate(string s, int index) => IsHighSurrogate(At(s, index));
    public static bool IsLowSurrogate(string s, int index) => IsLowSurrogate(At(s, index));

    public static bool IsSurrogatePair(char highSurrogate, char lowSurrogate) =>
        IsHighSurrogate(highSurrogate) && IsLowSurrogate(lowSurrogate);

    public static bool IsSurrogatePair(string s, int index) =>
        IsHighSurrogate(s, index) && index + 1 < s.Length && IsLowSurrogate(s[index + 1]);

    public static UnicodeCategory GetUnicodeCategory(char c) => CharUnicodeInfo.GetUnicodeCategory(c);

    public static UnicodeCategory GetUnicodeCategory(string s, int index) =>
        CharUnicodeInfo.GetUnicodeCategory(s, index);

    public static double GetNumericValue(char c) => CharUnicodeInfo.NumericValue(c);
    public static double GetNumericValue(string s, int index) => GetNumericValue(At(s, index));

    public static char ToUpper(char c) => ToUpperInvariant(c);
    public static char ToLower(char c) => ToLowerInvariant(c);
    public static char ToUpper(char c, CultureInfo culture) => ToUpperInvariant(c);
    public static char ToLower(char c, CultureInfo culture) => ToLowerInvariant(c);

    public static char ToUpperInvariant(char c) =>
        (char)(c >= 128 ? CharUnicodeInfo.ToUpper(c) : IsAsciiLetterLower(c) ? c - 32 : c);

    public static char ToLowerInvariant(char c) =>
        (char)(c >= 128 ? CharUnicodeInfo.ToLower(c) : IsAsciiLetterUpper(c) ? c + 32 : c);

    public static string ConvertFromUtf32(int utf32)
    {
        if (!Text.Rune.IsValid(utf32))
        {
            Throw.OutOfRange("utf32", "A valid UTF32 value is between 0x000000 and 0x10ffff, and is not a surrogate.");
        }

        return new Text.Rune(utf32).ToString();
    }

    public static int ConvertToUtf32(char highSurrogate, char lowSurrogate)
    {
        if (!IsSurrogatePair(highSurrogate, lowSurrogate))
        {
            Throw.OutOfRange(
                IsHighSurrogate(highSurrogate) ? "lowSurrogate" : "highSurrogate", "Not a surrogate pair.");
        }

        return 0x10000 + ((highSurrogate - 0xD800) << 10) + (lowSurrogate - 0xDC00);
    }

    public static int ConvertToUtf32(string s, int index)
    {
        int codePoint = CharUnicodeInfo.CodePointAt(s, index);
        if (!Text.Rune.IsValid(codePoint))
        {
            Throw.Argument("Found a surrogate without its partner at index: " + index + ".", "s");
        }

        return codePoint;
    }

    private static char At(string s, int index)
    {
        Throw.IfNotIndex(index, Throw.IfNull(s, "s").Length, "index");
        return s[index];
    }
}
