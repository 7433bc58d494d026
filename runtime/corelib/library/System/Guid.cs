using System.Buffers.Binary;

namespace System;

/// <summary>A 128-bit identifier.</summary>
public readonly partial struct Guid : IComparable, IComparable<Guid>, IEquatable<Guid>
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

    public Guid(uint a, ushort b, ushort c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this((int)a, (short)b, (short)c, d, e, f, g, h, i, j, k)
    {
    }

    private Guid(UInt128 digits) => this.digits = digits;

    public static Guid AllBitsSet => new Guid(UInt128.MaxValue);

    public int Variant => (int)(digits.lower >> 60);

    public int Version => (int)(digits.upper >> 12) & 15;

    public static Guid NewGuid() => Stamp(Random.Entropy(), 4);

    public static Guid CreateVersion7() => CreateVersion7(DateTimeOffset.UtcNow);

    public static Guid CreateVersion7(DateTimeOffset timestamp)
    {
        long milliseconds = timestamp.ToUnixTimeMilliseconds();
        ArgumentOutOfRangeException.ThrowIfNegative(milliseconds, "timestamp");
        return Stamp(((ulong)milliseconds << 16) | (ushort)Random.Entropy(), 7);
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

    public bool TryWriteBytes(Span<byte> destination, bool bigEndian, out int bytesWritten) =>
        (bytesWritten = ToByteArray(bigEndian).AsSpan().TryCopyTo(destination) ? 16 : 0) > 0;

    public bool Equals(Guid g) => this == g;

    public override bool Equals(object o) => o is Guid other && this == other;

    public override int GetHashCode() => digits.GetHashCode();

    public int CompareTo(Guid value) => digits.CompareTo(value.digits);

    public int CompareTo(object value) => value is Guid other ? CompareTo(other) : Throw.UnlessNull(value, "Guid");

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
