namespace System.Globalization;

/// <summary>The properties of Unicode characters.</summary>
public static class CharUnicodeInfo
{
    public static UnicodeCategory GetUnicodeCategory(char ch) => (UnicodeCategory)Category(ch);

    public static UnicodeCategory GetUnicodeCategory(int codePoint) => (UnicodeCategory)Category(codePoint);

    public static UnicodeCategory GetUnicodeCategory(string s, int index) =>
        (UnicodeCategory)Category(CodePointAt(s, index));

    public static double GetNumericValue(char ch) => NumericValue(ch);

    public static int GetDecimalDigitValue(char ch) => char.IsDigit(ch) ? (int)NumericValue(ch) : -1;

    internal static int CodePointAt(string s, int index)
    {
        Throw.IfNotIndex(index, Throw.IfNull(s, "s").Length, "index");
        return char.IsSurrogatePair(s, index) ? char.ConvertToUtf32(s[index], s[index + 1]) : s[index];
    }

    internal static bool IsIn(int codePoint, UnicodeCategory first, UnicodeCategory last) =>
        (uint)(Category(codePoint) - (int)first) <= (uint)(last - first);

    internal static extern double NumericValue(int codePoint);

    internal static extern int ToUpper(int codePoint);

    internal static extern int ToLower(int codePoint);

    private static extern int Category(int codePoint);
}
