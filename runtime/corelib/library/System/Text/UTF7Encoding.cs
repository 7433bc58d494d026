namespace System.Text;

/// <summary>The obsolete UTF-7 of RFC 2152: plain ASCII, and the rest as UTF-16 in Base64 between + and -.</summary>
public class UTF7Encoding(bool allowOptionals = false) : Encoding(65000)
{
    public override string WebName => "utf-7";

    public override string EncodingName => "Unicode (UTF-7)";

    public override int GetMaxByteCount(int charCount) => checked(charCount * 3 + 2);

    public override int GetMaxCharCount(int byteCount) => Math.Max(byteCount, 1);

    public override int GetByteCount(char[] chars, int index, int count) => Shift(chars.AsSpan(index, count)).Length;

    public override int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        Latin1.GetBytes(Shift(chars.AsSpan(charIndex, charCount)), bytes.AsSpan(byteIndex));

    public override int GetCharCount(byte[] bytes, int index, int count) =>
        Unshift(Latin1.GetString(bytes, index, count)).Length;

    public override int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex)
    {
        string text = Unshift(Latin1.GetString(bytes, byteIndex, byteCount));
        text.CopyTo(chars.AsSpan(charIndex));
        return text.Length;
    }

    private static string Unshift(string ascii)
    {
        var text = new StringBuilder();
        for (int position = 0; position < ascii.Length;)
        {
            if (ascii[position++] is char plain and not '+')
            {
                text.Append(plain);
                continue;
            }

            int start = position;
            while (position < ascii.Length && IsBase64(ascii[position]))
            {
                position++;
            }

            // Zero digits complete the last group, and only whole UTF-16 units are kept.
            int digits = position - start;
            byte[] units = System.Convert.FromBase64String(ascii[start..position].PadRight((digits + 3) & ~3, 'A'));
            text.Append(digits == 0 ? "+" : BigEndianUnicode.GetString(units, 0, (int)(digits * 3L / 8 * 2)));
            position += position < ascii.Length && ascii[position] == '-' ? 1 : 0;
        }

        return text.ToString();
    }

    private string Shift(ReadOnlySpan<char> text)
    {
        var ascii = new StringBuilder();
        while (!text.IsEmpty)
        {
            int length = 1;
            if (IsDirect(text[0]) || text[0] == '+')
            {
                ascii.Append(text[0]).Append(text[0] == '+' ? "-" : "");
            }
            else
            {
                while (length < text.Length && !IsDirect(text[length]))
                {
                    length++;
                }

                byte[] units = BigEndianUnicode.ToBytes(text[..length]);
                ascii.Append('+').Append(System.Convert.ToBase64String(units).TrimEnd('=')).Append('-');
            }

            text = text[length..];
        }

        return ascii.ToString();
    }

    private static bool IsBase64(char unit) => char.IsAsciiLetterOrDigit(unit) || unit is '+' or '/';

    private bool IsDirect(char unit) => char.IsAsciiLetterOrDigit(unit) || "\t\n\r '(),-./:?".Contains(unit)
        || (allowOptionals && "!\"#$%&*;<=>@[]^_`{|}".Contains(unit));
}
