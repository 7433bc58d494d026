using System.Runtime;

namespace System;

// Bytes as hexadecimal and Base64 text.
public static partial class Convert
{
    private const int Base64LineBytes = 57;

    public static string ToHexString(byte[] inArray) => ToHexString(Throw.IfNull(inArray, "inArray").AsSpan());

    public static string ToHexString(byte[] inArray, int offset, int length) =>
        ToHexString(Throw.IfNotPart(inArray, offset, length, "inArray"));

    public static string ToHexString(ReadOnlySpan<byte> bytes) => ToHex(bytes, "0123456789ABCDEF");

    public static string ToHexStringLower(byte[] inArray) =>
        ToHexStringLower(Throw.IfNull(inArray, "inArray").AsSpan());

    public static string ToHexStringLower(ReadOnlySpan<byte> bytes) => ToHex(bytes, "0123456789abcdef");

    public static string ToHexStringLower(byte[] inArray, int offset, int length) =>
        ToHexStringLower(Throw.IfNotPart(inArray, offset, length, "inArray"));

    public static bool TryToHexString(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        ToHexString(source).TryCopyTo(destination, out charsWritten);

    public static bool TryToHexStringLower(ReadOnlySpan<byte> source, Span<char> destination, out int charsWritten) =>
        ToHexStringLower(source).TryCopyTo(destination, out charsWritten);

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

    public static string ToBase64String(
        byte[] inArray, int offset, int length, Base64FormattingOptions options = Base64FormattingOptions.None) =>
        ToBase64String(Throw.IfNotPart(inArray, offset, length, "inArray"), options);

    public static bool TryToBase64Chars(
        ReadOnlySpan<byte> bytes, Span<char> chars, out int charsWritten, Base64FormattingOptions options = 0) =>
        ToBase64String(bytes, options).TryCopyTo(chars, out charsWritten);

    public static int ToBase64CharArray(
        byte[] inArray, int offsetIn, int length, char[] outArray, int offsetOut, Base64FormattingOptions options = 0)
    {
        string text = ToBase64String(inArray, offsetIn, length, options);
        text.CopyTo(0, outArray, offsetOut, text.Length);
        return text.Length;
    }

    public static byte[] FromBase64CharArray(char[] inArray, int offset, int length) =>
        FromBase64String(new string(inArray, offset, length));

    public static string ToBase64String(
        ReadOnlySpan<byte> bytes, Base64FormattingOptions options = Base64FormattingOptions.None)
    {
        bool breaksLines = options == Base64FormattingOptions.InsertLineBreaks;
        int breaks = breaksLines ? (bytes.Length - 1) / Base64LineBytes : 0;
        string text = Intrinsic.NewString(checked((bytes.Length + 2) / 3 * 4 + 2 * breaks));
        for (Span<char> rest = text.Unpublished; !bytes.IsEmpty; breaks--)
        {
            // A native cannot be interrupted, so even text with no lines goes to it in pieces.
            int count = Math.Min(bytes.Length, breaksLines ? Base64LineBytes : Base64LineBytes * 1024);
            EncodeBase64(bytes.Slice(0, count), rest);
            string lineEnd = breaks > 0 ? "\r\n" : "";
            lineEnd.CopyTo(rest = rest.Slice((count + 2) / 3 * 4));
            rest = rest.Slice(lineEnd.Length);
            bytes = bytes.Slice(count);
        }

        return text;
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
    /// <remarks>Digits and letters come mixed, so no branch tells them apart.</remarks>
    internal static int HexDigit(char c) =>
        (uint)(c - '0') < 10 | (uint)((c | 32) - 'a') < 6 ? (c & 15) + 9 * (c >> 6) : -1;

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
        int padding = chars is [.., '=', '='] ? 2 : chars is [.., '='] ? 1 : 0;
        var bytes = new byte[Math.Max(chars.Length / 4 * 3 - padding, 0)];
        int length = DecodeBase64Into(chars, bytes);
        return length < 0 ? null : length == bytes.Length ? bytes : bytes.AsSpan(0, length).ToArray();
    }

    private static extern void EncodeBase64(ReadOnlySpan<byte> bytes, Span<char> destination);

    private static extern int DecodeBase64Into(ReadOnlySpan<char> chars, Span<byte> destination);
}
