namespace System.Text;

// The conversions that all the public members come down to: a native's, or else a subclass's.
public abstract partial class Encoding
{
    /// <summary>The length of some bytes, less a character at their end that more bytes may complete.</summary>
    internal int WholeLength(ReadOnlySpan<byte> bytes)
    {
        if (isDerived)
        {
            return bytes.Length;
        }

        if (CodePage != 65001)
        {
            int whole = bytes.Length - bytes.Length % Width;
            bool endsInHalfPair = Width == 2 && whole > 0 && (bytes[whole - (CodePage == 1200 ? 1 : 2)] & 0xFC) == 0xD8;
            return endsInHalfPair ? whole - 2 : whole;
        }

        for (int length = 1; length <= Math.Min(3, bytes.Length) && bytes[^length] >= 0x80; length++)
        {
            if (bytes[^length] is >= 0xC0 and byte lead)
            {
                return length < (lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2) ? bytes.Length - length : bytes.Length;
            }
        }

        return bytes.Length;
    }

    internal byte[] ToBytes(ReadOnlySpan<char> chars)
    {
        var bytes = new byte[GetByteCount(chars)];
        Encoded(chars, bytes);
        return bytes;
    }

    private int Encoded(ReadOnlySpan<char> chars, Span<byte> bytes)
    {
        if (isDerived)
        {
            return EncodedBySubclass(chars.ToArray(), bytes);
        }

        int count = Encode(CodePage, isStrict, chars, bytes);
        return count >= 0 ? count : throw new EncoderFallbackException("Unable to translate a Unicode character.");
    }

    private int Decoded(ReadOnlySpan<byte> bytes, Span<char> chars)
    {
        if (isDerived)
        {
            return DecodedBySubclass(bytes.ToArray(), chars);
        }

        int count = Decode(CodePage, isStrict, bytes, chars);
        return count >= 0 ? count : throw new DecoderFallbackException("Unable to translate bytes to Unicode.");
    }

    private int EncodedBySubclass(char[] chars, Span<byte> bytes)
    {
        if (bytes.IsEmpty)
        {
            return GetByteCount(chars, 0, chars.Length);
        }

        var room = new byte[bytes.Length];
        int count = GetBytes(chars, 0, chars.Length, room, 0);
        room.CopyTo(bytes);
        return count;
    }

    private int DecodedBySubclass(byte[] bytes, Span<char> chars)
    {
        if (chars.IsEmpty)
        {
            return GetCharCount(bytes, 0, bytes.Length);
        }

        var room = new char[chars.Length];
        int count = GetChars(bytes, 0, bytes.Length, room, 0);
        room.CopyTo(chars);
        return count;
    }

    // Each writes what fits and returns the room needed, or -1 if it is strict and the input is not valid.
    private static extern int Encode(int codePage, bool isStrict, ReadOnlySpan<char> chars, Span<byte> bytes);

    private static extern int Decode(int codePage, bool isStrict, ReadOnlySpan<byte> bytes, Span<char> chars);
}
