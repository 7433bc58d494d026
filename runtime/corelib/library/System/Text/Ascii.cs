namespace System.Text;

public static partial class Ascii
{
    private static ReadOnlySpan<char> TextOf(ReadOnlySpan<char> text) => text;

    private static ReadOnlySpan<char> TextOf(ReadOnlySpan<byte> bytes) => Encoding.ASCII.GetString(bytes);
}
