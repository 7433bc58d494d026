namespace System.Text;

/// <summary>Converts between characters and bytes, such as in a Unicode form, ASCII or Latin-1.</summary>
public abstract class Encoding
{
    private readonly bool hasPreamble;
    private readonly bool isStrict;

    /// <summary>Whether the conversions are a subclass's, which overrides the members that take arrays.</summary>
    private readonly bool isDerived;

    protected Encoding(int codePage = 0) : this(codePage, false, false) => isDerived = true;

    private protected Encoding(int codePage, bool hasPreamble, bool isStrict)
    {
        CodePage = codePage;
        this.hasPreamble = hasPreamble;
        this.isStrict = isStrict;
    }

    public static Encoding Default => field ??= new UTF8Encoding(false);
    public static Encoding UTF8 => field ??= new UTF8Encoding(true);
    public static Encoding Unicode => field ??= new UnicodeEncoding();
    public static Encoding BigEndianUnicode => field ??= new UnicodeEncoding(true, true);
    public static Encoding UTF32 => field ??= new UTF32Encoding();
    public static Encoding ASCII => field ??= new ASCIIEncoding();
    public static Encoding Latin1 => field ??= new Latin1Encoding();

    public virtual int CodePage { get; }

    public virtual string WebName => CodePage switch
    {
        1200 => "utf-16",
        1201 => "utf-16BE",
        12000 => "utf-32",
        12001 => "utf-32BE",
        20127 => "us-ascii",
        28591 => "iso-8859-1",
        _ => "utf-8",
    };

    public virtual string EncodingName => CodePage switch
    {
        1200 => "Unicode",
        1201 => "Unicode (Big-Endian)",
        12000 => "Unicode (UTF-32)",
        12001 => "Unicode (UTF-32 Big-Endian)",
        20127 => "US-ASCII",
        28591 => "Western European (ISO)",
        _ => "Unicode (UTF-8)",
    };

    public virtual string BodyName => WebName;

    public virtual bool IsSingleByte => CodePage == 20127 || CodePage == 28591;

    public ReadOnlySpan<byte> Preamble => GetPreamble();

    // The most bytes that one UTF-16 code unit can take.
    private int Width => IsSingleByte ? 1 : CodePage == 65001 ? 3 : CodePage < 12000 ? 2 : 4;

    public static Encoding GetEncoding(int codepage) => Find(encoding => encoding.CodePage == codepage)
        ?? throw new NotSupportedException("No data is available for encoding " + codepage + ".");

    public static Encoding GetEncoding(string name)
    {
        string plain = Throw.IfNull(name, "name").ToLowerInvariant();
        plain = plain == "ascii" ? "us-ascii"
            : plain == "latin1" ? "iso-8859-1"
            : plain == "unicode" || plain == "utf-16le" ? "utf-16"
            : plain;
        return Find(encoding => encoding.WebName.ToLowerInvariant() == plain)
            ?? throw new ArgumentException("'" + name + "' is not a supported encoding name.", "name");
    }

    public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes) =>
        dstEncoding.GetBytes(srcEncoding.GetString(bytes));

    public virtual byte[] GetPreamble() => hasPreamble ? GetBytes("\uFEFF") : Array.Empty<byte>();

    public Decoder GetDecoder() => new(this);

    public Encoder GetEncoder() => new(this);

    public virtual int GetMaxByteCount(int charCount) => checked((charCount + 1) * Width);

    public virtual int GetMaxCharCount(int byteCount) => checked(byteCount + 2);

    public int GetByteCount(string s) => GetByteCount(Throw.IfNull(s, "s").AsSpan());

    public virtual int GetByteCount(char[] chars, int index, int count) => GetByteCount(chars.AsSpan(index, count));

    public int GetByteCount(ReadOnlySpan<char> chars) => Encoded(chars, default);

    public virtual byte[] GetBytes(string s) => ToBytes(Throw.IfNull(s, "s"));

    public byte[] GetBytes(string s, int index, int count) => ToBytes(s.AsSpan(index, count));

    public byte[] GetBytes(char[] chars) => ToBytes(Throw.IfNull(chars, "chars"));

    public byte[] GetBytes(char[] chars, int index, int count) => ToBytes(chars.AsSpan(index, count));

    public int GetBytes(string s, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(s.AsSpan(charIndex, charCount), bytes.AsSpan(byteIndex));

    public virtual int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(chars.AsSpan(charIndex, charCount), bytes.AsSpan(byteIndex));

    public int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes) =>
        TryGetBytes(chars, bytes, out int count) ? count : throw TooSmall("byte", "encoded data", "bytes");

    public bool TryGetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten)
    {
        int count = isDerived ? GetByteCount(chars) : 0;
        count = count <= bytes.Length ? Encoded(chars, bytes) : count;
        bytesWritten = count <= bytes.Length ? count : 0;
        return count <= bytes.Length;
    }

    public virtual int GetCharCount(byte[] bytes, int index, int count) => GetCharCount(bytes.AsSpan(index, count));

    public int GetCharCount(ReadOnlySpan<byte> bytes) => Decoded(bytes, default);

    public char[] GetChars(byte[] bytes) => GetString(bytes).ToCharArray();

    public char[] GetChars(byte[] bytes, int index, int count) => GetString(bytes, index, count).ToCharArray();

    public virtual int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        GetChars(bytes.AsSpan(byteIndex, byteCount), chars.AsSpan(charIndex));

    public int GetChars(ReadOnlySpan<byte> bytes, Span<char> chars) =>
        TryGetChars(bytes, chars, out int count) ? count : throw TooSmall("char", "decoded characters", "chars");

    public bool TryGetChars(ReadOnlySpan<byte> bytes, Span<char> chars, out int charsWritten)
    {
        int count = isDerived ? GetCharCount(bytes) : 0;
        count = count <= chars.Length ? Decoded(bytes, chars) : count;
        charsWritten = count <= chars.Length ? count : 0;
        return count <= chars.Length;
    }

    public virtual string GetString(byte[] bytes) => GetString(Throw.IfNull(bytes, "bytes").AsSpan());

    public virtual string GetString(byte[] bytes, int index, int count) => GetString(bytes.AsSpan(index, count));

    public string GetString(ReadOnlySpan<byte> bytes)
    {
        string text = Runtime.Intrinsic.NewString(GetCharCount(bytes));
        Decoded(bytes, text.Unpublished);
        return text;
    }

    public override bool Equals(object value) =>
        value is Encoding other && CodePage == other.CodePage && hasPreamble == other.hasPreamble
            && isStrict == other.isStrict;

    public override int GetHashCode() => CodePage;

    private static ArgumentException TooSmall(string unit, string content, string name) =>
        new($"The output {unit} buffer is too small to contain the {content}.", name);

    private static Encoding Find(Predicate<Encoding> match) =>
        Array.Find(
            new[] { UTF8, Unicode, BigEndianUnicode, UTF32, new UTF32Encoding(true, true), ASCII, Latin1 }, match);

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

    private sealed class Latin1Encoding : Encoding
    {
        public Latin1Encoding() : base(28591, false, false)
        {
        }
    }
}
