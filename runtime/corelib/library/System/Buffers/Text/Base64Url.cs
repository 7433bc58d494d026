namespace System.Buffers.Text;

/// <summary>Base64 with no padding, in an alphabet that is safe in a URL or a file name.</summary>
public static class Base64Url
{
    public static int GetEncodedLength(int bytesLength) => checked((int)((4L * bytesLength + 2) / 3));

    public static string EncodeToString(ReadOnlySpan<byte> source) =>
        Convert.ToBase64String(source).TrimEnd('=').Replace('+', '-').Replace('/', '_');

    public static char[] EncodeToChars(ReadOnlySpan<byte> source) => EncodeToString(source).ToCharArray();

    public static byte[] EncodeToUtf8(ReadOnlySpan<byte> source) =>
        System.Text.Encoding.ASCII.GetBytes(EncodeToString(source));

    public static byte[] DecodeFromUtf8(ReadOnlySpan<byte> source) =>
        DecodeFromChars(System.Text.Encoding.ASCII.GetString(source));

    public static byte[] DecodeFromChars(ReadOnlySpan<char> source)
    {
        // The two characters that this alphabet gave up are made into ones that neither has.
        string plain = string.Concat(source.ToString().Split([' ', '\t', '\r', '\n']))
            .Replace('+', '?').Replace('/', '?').Replace('-', '+').Replace('_', '/');
        return Convert.FromBase64String(plain.PadRight((plain.Length + 3) / 4 * 4, '='));
    }
}
