using System.Runtime;

namespace System;

// Bytes as hexadecimal and Base64 text.
public static partial class Convert
{
    private const int Base64LineBytes = 57;

    public static string ToHexString(byte[] inArray) => ToHexString(Throw.IfNull(inArray, "inArray").AsSpan());

    public static string ToHexString(byte[] inArray, int offset, int length) =>
        ToHexString(inArray.AsSpan(offset, length));

    public static string ToHexString(ReadOnlySpan<byte> bytes) => ToHex(bytes, "0123456789ABCDEF");

    public static string ToHexStringLower(byte[] inArray) =>
        ToHexStringLower(Throw.IfNull(inArray, "inArray").AsSpan());

    public static string ToHexStringLower(ReadOnlySpan<byte> bytes) => ToHex(bytes, "0123456789abcdef");

    public static byte[] FromHexString(string s) => FromHexString(Throw.IfNull(s, "s").AsSpan());

    public static byte[] FromHexString(ReadOnlySpan<char> chars)
    {
        if (chars.Length % 2 != 0)
        {
            Throw.Format("The input is not a valid hex string as its length is not a multiple of 2.");
        }

        var bytes = new byte[chars.Length / 2];
        for (int index = 0; index < bytes.Length; index++)
        {
            int value = (HexDigit(chars[2 * index]) << 4) | HexDigit(chars[2 * index + 1]);
            if (value < 0)
            {
                Throw.Format("The input is not a valid hex string as it contains a non-hex character.");
            }

            bytes[index] = (byte)value;
        }

        return bytes;
    }

    public static string ToBase64String(byte[] inArray) => ToBase64String(inArray, Base64FormattingOptions.None);

    public static string ToBase64String(byte[] inArray, Base64FormattingOptions options) =>
        ToBase64String(Throw.IfNull(inArray, "inArray").AsSpan(), options);

    public static string ToBase64String(byte[] inArray, int offset, int length) =>
        ToBase64String(inArray.AsSpan(offset, length));

    public static string ToBase64String(
        ReadOnlySpan<byte> bytes, Base64FormattingOptions options = Base64FormattingOptions.None)
    {
        int lineBytes = options == Base64FormattingOptions.InsertLineBreaks ? Base64LineBytes : Base64LineBytes * 1024;
        var text = new Text.TextBuffer();
        while (!bytes.IsEmpty)
        {
            int count = Math.Min(bytes.Length, lineBytes);
            EncodeBase64(bytes.Slice(0, count), text.Extend((count + 2) / 3 * 4));
            bytes = bytes.Slice(count);
            text.Append(lineBytes == Base64LineBytes && !bytes.IsEmpty ? "\r\n" : "");
        }

        return text.ToString();
    }

    public static byte[] FromBase64String(string s) => DecodeBase64(Throw.IfNull(s, "s")) ?? throw new FormatException(
        "The input is not a valid Base-64 string as it contains a non-base 64 character, more than two padding "
        + "characters, or an illegal character among the padding characters.");

    public static bool TryFromBase64String(string s, Span<byte> bytes, out int bytesWritten) =>
        TryFromBase64Chars(Throw.IfNull(s, "s"), bytes, out bytesWritten);

    public static bool TryFromBase64Chars(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten)
    {
        byte[] decoded = DecodeBase64(chars);
        bool fits = decoded != null && decoded.AsSpan().TryCopyTo(bytes);
        bytesWritten = fits ? decoded.Length : 0;
        return fits;
    }

    /// <summary>The value of a hexadecimal digit, or -1.</summary>
    internal static int HexDigit(char c) =>
        char.IsAsciiDigit(c) ? c - '0' : char.IsAsciiHexDigit(c) ? (c | 32) - 'a' + 10 : -1;

    private static string ToHex(ReadOnlySpan<byte> bytes, string alphabet)
    {
        string text = Intrinsic.NewString(checked(bytes.Length * 2));
        Span<char> chars = text.Unpublished;
        for (int index = 0; index < bytes.Length; index++)
        {
            chars[2 * index] = alphabet[bytes[index] >> 4];
            chars[2 * index + 1] = alphabet[bytes[index] & 15];
        }

        return text;
    }

    private static byte[] DecodeBase64(ReadOnlySpan<char> chars)
    {
        var bytes = new byte[chars.Length / 4 * 3];
        int length = DecodeBase64Into(chars, bytes);
        return length < 0 ? null : bytes.AsSpan(0, length).ToArray();
    }

    private static extern void EncodeBase64(ReadOnlySpan<byte> bytes, Span<char> destination);

    private static extern int DecodeBase64Into(ReadOnlySpan<char> chars, Span<byte> destination);
}
