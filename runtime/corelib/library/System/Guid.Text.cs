using System.Runtime;

namespace System;

// Each format is a picture, with a hash for each digit.
public readonly partial struct Guid : ISpanFormattable, ISpanParsable<Guid>
{
    private const string Grouped = "########-####-####-####-############";

    public static Guid Parse(string input) => Parse(Throw.IfNull(input, "input").AsSpan());

    public static Guid Parse(string s, IFormatProvider provider) => Parse(s);

    public static Guid Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s);

    public static Guid Parse(ReadOnlySpan<char> input) => TryParse(input, out Guid result) ? result : throw Malformed();

    public static Guid ParseExact(string input, string format) =>
        ParseExact(Throw.IfNull(input, "input").AsSpan(), Throw.IfNull(format, "format").AsSpan());

    public static Guid ParseExact(ReadOnlySpan<char> input, ReadOnlySpan<char> format) =>
        TryParseExact(input, format, out Guid result) ? result : throw Malformed();

    public static bool TryParse(string input, out Guid result) => TryParse(input.AsSpan(), out result);

    public static bool TryParse(string s, IFormatProvider provider, out Guid result) => TryParse(s, out result);

    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Guid result) =>
        TryParse(s, out result);

    public static bool TryParse(ReadOnlySpan<char> input, out Guid result)
    {
        input = input.Trim();
        string format = input.Length switch { 32 => "N", 36 => "D", 38 => input[0] == '(' ? "P" : "B", _ => "X" };
        return TryParseExact(input, format, out result);
    }

    public static bool TryParseExact(string input, string format, out Guid result) =>
        TryParseExact(input.AsSpan(), format.AsSpan(), out result);

    public static bool TryParseExact(ReadOnlySpan<char> input, ReadOnlySpan<char> format, out Guid result)
    {
        input = input.Trim();
        string picture = format.IsEmpty ? null : PictureOf(format);
        bool isValid = picture?.Length == input.Length;
        UInt128 digits = 0;
        for (int index = 0; isValid && index < input.Length; index++)
        {
            bool isDigit = picture[index] == '#';
            int digit = Convert.HexDigit(input[index]);
            isValid = isDigit ? digit >= 0 : picture[index] == char.ToLowerInvariant(input[index]);
            digits = isDigit ? digits << 4 | (uint)digit : digits;
        }

        result = isValid ? new Guid(digits) : default;
        return isValid;
    }

    public override string ToString() => Fill(Grouped);

    public string ToString(string format) => Format(format);

    public string ToString(string format, IFormatProvider provider) => Format(format);

    public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default) =>
        Format(format).TryCopyTo(destination, out charsWritten);

    bool ISpanFormattable.TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        TryFormat(destination, out charsWritten, format);

    private static FormatException Malformed() => new("Unrecognized Guid format.");

    private static string PictureOf(ReadOnlySpan<char> format) => format switch
    {
        "" or "D" or "d" => Grouped,
        "N" or "n" => "################################",
        "B" or "b" => "{" + Grouped + "}",
        "P" or "p" => "(" + Grouped + ")",
        "X" or "x" => "{0x########,0x####,0x####,{0x##,0x##,0x##,0x##,0x##,0x##,0x##,0x##}}",
        _ => null,
    };

    private string Format(ReadOnlySpan<char> format) => Fill(PictureOf(format) ?? throw new FormatException(
        """Format string can be only "D", "d", "N", "n", "P", "p", "B", "b", "X" or "x"."""));

    private string Fill(string picture)
    {
        string text = Intrinsic.NewString(picture.Length);
        UInt128 rest = digits;
        for (int index = picture.Length - 1; index >= 0; index--)
        {
            bool isDigit = picture[index] == '#';
            text.Unpublished[index] = isDigit ? "0123456789abcdef"[(int)rest.lower & 15] : picture[index];
            rest = isDigit ? rest >> 4 : rest;
        }

        return text;
    }
}
