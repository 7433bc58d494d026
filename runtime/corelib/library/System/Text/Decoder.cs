namespace System.Text;

/// <summary>Decodes bytes that come in pieces, which may end in the middle of a character.</summary>
public sealed class Decoder
{
    private readonly Encoding encoding;
    private byte[] pending = [];

    internal Decoder(Encoding encoding) => this.encoding = encoding;

    public void Reset() => pending = [];

    public int GetCharCount(byte[] bytes, int index, int count, bool flush = false) =>
        GetCharCount(bytes.AsSpan(index, count), flush);

    public int GetCharCount(ReadOnlySpan<byte> bytes, bool flush) => encoding.GetCharCount(Ready(bytes, flush, out _));

    public int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex, bool flush = false) =>
        GetChars(bytes.AsSpan(byteIndex, byteCount), chars.AsSpan(charIndex), flush);

    public int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars, bool flush)
    {
        int count = encoding.GetChars(Ready(bytes, flush, out ReadOnlySpan<byte> rest), chars);
        pending = rest.ToArray();
        return count;
    }

    private ReadOnlySpan<byte> Ready(ReadOnlySpan<byte> bytes, bool flush, out ReadOnlySpan<byte> rest)
    {
        ReadOnlySpan<byte> all = pending.Length == 0 ? bytes : (byte[])[.. pending, .. bytes];
        int whole = flush ? all.Length : encoding.WholeLength(all);
        rest = all.Slice(whole);
        return all.Slice(0, whole);
    }
}
