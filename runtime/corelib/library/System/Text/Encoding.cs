namespace System.Text;

/// <summary>Converts between characters and bytes, such as in a Unicode form, ASCII or Latin-1.</summary>
public abstract partial class Encoding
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

    public static Encoding GetEncoding(int codepage) =>
        Find(encoding => encoding.CodePage == codepage || codepage == 0)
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

    public static byte[] Convert(Encoding srcEncoding, Encoding dstEncoding, byte[] bytes, int index, int count) =>
        dstEncoding.GetBytes(srcEncoding.GetString(bytes, index, count));

    public virtual byte[] GetPreamble() => hasPreamble ? GetBytes("\uFEFF") : Array.Empty<byte>();

    public Decoder GetDecoder() => new(this);

    public Encoder GetEncoder() => new(this);

    public virtual int GetMaxByteCount(int charCount)
    {
        Throw.IfNegative(charCount, "charCount");
        return checked((charCount + 1) * Width);
    }

    public virtual int GetMaxCharCount(int byteCount)
    {
        Throw.IfNegative(byteCount, "byteCount");
        return IsSingleByte ? byteCount : checked(Width == 3 ? byteCount + 1 : (byteCount + 1) / 2 + Width / 2);
    }

    public int GetByteCount(string s) => GetByteCount(Throw.IfNull(s, "s").AsSpan());

    public int GetByteCount(char[] chars) => GetByteCount(Throw.IfNull(chars, "chars").AsSpan());

    public int GetByteCount(string s, int index, int count) => GetByteCount(s.AsSpan(index, count));

    public virtual int GetByteCount(char[] chars, int index, int count) =>
        GetByteCount(Throw.IfNotPart(chars, index, count, "chars"));

    public int GetByteCount(ReadOnlySpan<char> chars) => Encoded(chars, default);

    public virtual byte[] GetBytes(string s) => ToBytes(Throw.IfNull(s, "s"));

    public byte[] GetBytes(string s, int index, int count) => ToBytes(s.AsSpan(index, count));

    public byte[] GetBytes(char[] chars) => ToBytes(Throw.IfNull(chars, "chars"));

    public byte[] GetBytes(char[] chars, int index, int count) =>
        ToBytes(Throw.IfNotPart(chars, index, count, "chars"));

    public int GetBytes(string s, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(s.AsSpan(charIndex, charCount), bytes.AsSpan(byteIndex));

    public virtual int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(Throw.IfNotPart(chars, charIndex, charCount, "chars"), bytes.AsSpan(byteIndex));

    public int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes) =>
        TryGetBytes(chars, bytes, out int count) ? count : throw TooSmall("byte", "encoded data", "bytes");

    public bool TryGetBytes(ReadOnlySpan<char> chars, Span<byte> bytes, out int bytesWritten)
    {
        int count = isDerived ? GetByteCount(chars) : 0;
        count = count <= bytes.Length ? Encoded(chars, bytes) : count;
        bytesWritten = count <= bytes.Length ? count : 0;
        return count <= bytes.Length;
    }

    public virtual int GetCharCount(byte[] bytes, int index, int count) =>
        GetCharCount(Throw.IfNotPart(bytes, index, count, "bytes"));

    public int GetCharCount(ReadOnlySpan<byte> bytes) => Decoded(bytes, default);

    public char[] GetChars(byte[] bytes) => GetString(bytes).ToCharArray();

    public char[] GetChars(byte[] bytes, int index, int count) => GetString(bytes, index, count).ToCharArray();

    public virtual int GetChars(byte[] bytes, int byteIndex, int byteCount, char[] chars, int charIndex) =>
        GetChars(Throw.IfNotPart(bytes, byteIndex, byteCount, "bytes"), chars.AsSpan(charIndex));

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

    public virtual string GetString(byte[] bytes, int index, int count) =>
        GetString(Throw.IfNotPart(bytes, index, count, "bytes"));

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

    private sealed class Latin1Encoding : Encoding
    {
        public Latin1Encoding() : base(28591, false, false)
        {
        }
    }
}
