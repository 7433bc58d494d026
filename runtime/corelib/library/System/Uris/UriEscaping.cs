using System.Globalization;
using System.Text;

namespace System;

/// <summary>Percent-encoding, of UTF-8.</summary>
internal static class UriEscaping
{
    public const string Reserved = ":/?#[]@!$&'()*+,;=";

    /// <summary>
    /// Escapes all but the unreserved characters and some others. With those, escapes are kept as they are.
    /// </summary>
    public static string Escape(string text, string kept)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(text);
        var escaped = new StringBuilder();
        for (int i = 0; i < bytes.Length; i++)
        {
            char unit = (char)bytes[i];
            bool isPlain = IsUnreserved(unit) || kept.Contains(unit)
                || (unit == '%' && kept != "" && i + 2 < bytes.Length && char.IsAsciiHexDigit((char)bytes[i + 1])
                    && char.IsAsciiHexDigit((char)bytes[i + 2]));
            escaped.Append(isPlain ? unit.ToString() : $"%{bytes[i]:X2}");
        }

        return escaped.ToString();
    }

    /// <summary>
    /// Undoes the escapes of the characters that a test accepts. What is not valid UTF-8 stays escaped.
    /// </summary>
    public static string Unescape(string text, Func<char, bool> accepts)
    {
        var plain = new StringBuilder();
        Span<byte> bytes = stackalloc byte[4];
        for (int i = 0; i < text.Length;)
        {
            int count = 0;
            while (count < 4 && Encoding.UTF8.WholeLength(bytes[..count]) == 0
                && TryRead(text, i + 3 * count, out bytes[count]))
            {
                count++;
            }

            string decoded = Encoding.UTF8.GetString(bytes[..count]);
            bool isTaken = count > 0 && !decoded.Contains('\uFFFD') && accepts(decoded[0]);
            plain.Append(isTaken ? decoded : text.AsSpan(i, 1));
            i += isTaken ? 3 * count : 1;
        }

        return plain.ToString();
    }

    public static bool IsUnreserved(char unit) => char.IsAsciiLetterOrDigit(unit) || unit is '-' or '.' or '_' or '~';

    private static bool TryRead(string text, int index, out byte value)
    {
        value = 0;
        return index + 2 < text.Length && text[index] == '%'
            && byte.TryParse(text.AsSpan(index + 1, 2), NumberStyles.AllowHexSpecifier, null, out value);
    }
}
