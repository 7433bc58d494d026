using System.Buffers.Binary;
using System.Globalization;

namespace System;

/// <summary>A 128-bit identifier.</summary>
public readonly struct Guid : IComparable, IComparable<Guid>, IEquatable<Guid>, IFormattable, IParsable<Guid>
{
    public static readonly Guid Empty;

    // The digits in the order in which they are written.
    private readonly UInt128 digits;

    public Guid(string g) => this = Parse(g);

    public Guid(byte[] b) : this(new ReadOnlySpan<byte>(Throw.IfNull(b, "b")))
    {
    }

    public Guid(ReadOnlySpan<byte> b, bool bigEndian = false)
    {
        if (b.Length != 16)
        {
            Throw.Argument("Byte array for Guid must be exactly 16 bytes long.", "b");
        }

        ReadOnlySpan<byte> bytes = Reorder(b.ToArray(), bigEndian);
        digits = new UInt128(
            BinaryPrimitives.ReadUInt64BigEndian(bytes), BinaryPrimitives.ReadUInt64BigEndian(bytes.Slice(8)));
    }

    public Guid(int a, short b, short c, byte[] d) => digits = new UInt128(
        ((ulong)(uint)a << 32) | ((ulong)(ushort)b << 16) | (ushort)c, BinaryPrimitives.ReadUInt64BigEndian(d));

    public Guid(int a, short b, short c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this(a, b, c, new byte[] { d, e, f, g, h, i, j, k })
    {
    }

    private Guid(UInt128 digits) => this.digits = digits;

    public int Version => (int)(digits.upper >> 12) & 15;

    public static Guid NewGuid() => Stamp(Random.Entropy(), 4);

    public static Guid CreateVersion7() =>
        Stamp(((ulong)DateTimeOffset.UtcNow.ToUnixTimeMilliseconds() << 16) | (ushort)Random.Entropy(), 7);

    public static Guid Parse(string input) => Parse(Throw.IfNull(input, "input").AsSpan());

    public static Guid Parse(string s, IFormatProvider provider) => Parse(s);

    public static Guid Parse(ReadOnlySpan<char> input) =>
        TryParse(input, out Guid result) ? result : throw new FormatException("Unrecognized Guid format.");

    public static Guid ParseExact(string input, string format) =>
        TryParseExact(input, format, out Guid result) ? result : throw new FormatException("Unrecognized Guid format.");

    public static bool TryParse(string input, out Guid result) => TryParse(input.AsSpan(), out result);

    public static bool TryParse(string s, IFormatProvider provider, out Guid result) => TryParse(s, out result);

    public static bool TryParse(ReadOnlySpan<char> input, out Guid result)
    {
        string text = input.Trim().ToString();
        return TryParseExact(
            text, text.StartsWith('{') ? "B" : text.StartsWith('(') ? "P" : text.Length == 32 ? "N" : "D", out result);
    }

    public static bool TryParseExact(string input, string format, out Guid result)
    {
        string text = (input ?? "").Trim();
        UInt128.TryParse(
            text.Trim('{', '}', '(', ')').Replace("-", ""), NumberStyles.AllowHexSpecifier, null, out UInt128 digits);
        bool isValid = new Guid(digits).ToString(format).Equals(text, StringComparison.OrdinalIgnoreCase);
        result = isValid ? new Guid(digits) : default;
        return isValid;
    }

    public static bool operator ==(Guid a, Guid b) => a.digits == b.digits;
    public static bool operator !=(Guid a, Guid b) => a.digits != b.digits;
    public static bool operator <(Guid left, Guid right) => left.digits < right.digits;
    public static bool operator <=(Guid left, Guid right) => left.digits <= right.digits;
    public static bool operator >(Guid left, Guid right) => left.digits > right.digits;
    public static bool operator >=(Guid left, Guid right) => left.digits >= right.digits;

    public byte[] ToByteArray(bool bigEndian = false)
    {
        var bytes = new byte[16];
        BinaryPrimitives.WriteUInt64BigEndian(bytes, digits.upper);
        BinaryPrimitives.WriteUInt64BigEndian(bytes.AsSpan(8), digits.lower);
        return Reorder(bytes, bigEndian);
    }

    public bool TryWriteBytes(Span<byte> destination) => ToByteArray().AsSpan().TryCopyTo(destination);

    public bool Equals(Guid g) => this == g;

    public override bool Equals(object o) => o is Guid other && this == other;

    public override int GetHashCode() => digits.GetHashCode();

    public int CompareTo(Guid value) => digits.CompareTo(value.digits);

    public int CompareTo(object value) => value is Guid other ? CompareTo(other) : Throw.UnlessNull(value, "Guid");

    public override string ToString() => ToString(null);

    public string ToString(string format, IFormatProvider provider = null)
    {
        string plain = digits.ToString("x32");
        string grouped = plain.Insert(20, "-").Insert(16, "-").Insert(12, "-").Insert(8, "-");
        return (format ?? "").ToUpperInvariant() switch
        {
            "" or "D" => grouped,
            "N" => plain,
            "B" => "{" + grouped + "}",
            "P" => "(" + grouped + ")",
            _ => throw new FormatException("Format string can be only \"D\", \"N\", \"P\" or \"B\", in either case."),
        };
    }

    private static Guid Stamp(ulong upper, ulong version) =>
        new Guid(new UInt128((upper & ~0xF000UL) | (version << 12), (Random.Entropy() >> 2) | (1UL << 63)));

    // As bytes, the first three groups are usually little-endian.
    private static byte[] Reorder(byte[] bytes, bool bigEndian)
    {
        if (!bigEndian)
        {
            Array.Reverse(bytes, 0, 4);
            Array.Reverse(bytes, 4, 2);
            Array.Reverse(bytes, 6, 2);
        }

        return bytes;
    }
}
