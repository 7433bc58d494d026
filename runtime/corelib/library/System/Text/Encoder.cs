namespace System.Text;

/// <summary>Encodes text that comes in pieces, which may end in the middle of a surrogate pair.</summary>
public sealed class Encoder
{
    private readonly Encoding encoding;
    private string pending = "";

    internal Encoder(Encoding encoding) => this.encoding = encoding;

    public void Reset() => pending = "";

    public int GetByteCount(char[] chars, int index, int count, bool flush) =>
        GetByteCount(chars.AsSpan(index, count), flush);

    public int GetByteCount(ReadOnlySpan<char> chars, bool flush) => encoding.GetByteCount(Ready(chars, flush, out _));

    public int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex, bool flush) =>
        GetBytes(chars.AsSpan(charIndex, charCount), bytes.AsSpan(byteIndex), flush);

    public int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, bool flush)
    {
        int count = encoding.GetBytes(Ready(chars, flush, out ReadOnlySpan<char> rest), bytes);
        pending = rest.ToString();
        return count;
    }

    private ReadOnlySpan<char> Ready(ReadOnlySpan<char> chars, bool flush, out ReadOnlySpan<char> rest)
    {
        ReadOnlySpan<char> all = pending.Length == 0 ? chars : string.Concat(pending.AsSpan(), chars);
        int whole = !flush && all is [.., char last] && char.IsHighSurrogate(last) ? all.Length - 1 : all.Length;
        rest = all.Slice(whole);
        return all.Slice(0, whole);
    }
}
