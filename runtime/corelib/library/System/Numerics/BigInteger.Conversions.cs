using System.Globalization;
using System.Runtime;
using System.Runtime.InteropServices;

namespace System.Numerics;

// To and from other numbers, bytes and text.
public readonly partial struct BigInteger
{
    private const int MostBytes = 1 << 20;

    public BigInteger(int value) : this(value, null)
    {
    }

    public BigInteger(uint value) : this(value, null)
    {
    }

    public BigInteger(long value) => this = (Int128)value;

    public BigInteger(ulong value) => this = (UInt128)value;

    public BigInteger(decimal value) => this = value.Whole;

    public BigInteger(float value) : this((double)value)
    {
    }

    public BigInteger(double value)
    {
        if (!double.IsFinite(value))
        {
            Throw.Overflow(
                double.IsNaN(value) ? "The value is not a number." : "BigInteger cannot represent infinity.");
        }

        int shift = Math.Max(Math.ILogB(value), 52) - 52;
        this = new BigInteger((long)Math.ScaleB(value, -shift)) << shift;
    }

    public BigInteger(byte[] value) : this(new ReadOnlySpan<byte>(Throw.IfNull(value, "value")))
    {
    }

    public BigInteger(ReadOnlySpan<byte> value, bool isUnsigned = false, bool isBigEndian = false)
    {
        var all = new ulong[value.Length <= MostBytes ? (value.Length + 7) / 8 : throw TooLarge()];
        Span<byte> bytes = MemoryMarshal.AsBytes(all.AsSpan()).Slice(0, value.Length);
        value.CopyTo(bytes);
        if (isBigEndian)
        {
            bytes.Reverse();
        }

        this = FromMagnitude(false, Magnitudes.Trimmed(all));
        if (!isUnsigned && !bytes.IsEmpty && bytes[bytes.Length - 1] >= 0x80)
        {
            this -= One << (8 * bytes.Length);
        }
    }

    /// <summary>The low end of the two's complement.</summary>
    internal UInt128 LowBits => small < 0 ? -new UInt128(Word(1), Word(0)) : new UInt128(Word(1), Word(0));

    public static implicit operator BigInteger(byte value) => new BigInteger(value, null);
    public static implicit operator BigInteger(sbyte value) => new BigInteger(value, null);
    public static implicit operator BigInteger(char value) => new BigInteger(value, null);
    public static implicit operator BigInteger(short value) => new BigInteger(value, null);
    public static implicit operator BigInteger(ushort value) => new BigInteger(value, null);
    public static implicit operator BigInteger(int value) => new BigInteger(value, null);
    public static implicit operator BigInteger(uint value) => new BigInteger(value, null);
    public static implicit operator BigInteger(long value) => new BigInteger(value);
    public static implicit operator BigInteger(ulong value) => new BigInteger(value);
    public static implicit operator BigInteger(nint value) => new BigInteger((long)value);
    public static implicit operator BigInteger(nuint value) => new BigInteger((ulong)value);
    public static explicit operator BigInteger(Half value) => new BigInteger((double)value);
    public static explicit operator BigInteger(float value) => new BigInteger((double)value);
    public static explicit operator BigInteger(double value) => new BigInteger(value);
    public static explicit operator BigInteger(decimal value) => new BigInteger(value);

    public static implicit operator BigInteger(Int128 value) =>
        (long)value.upper < 0 ? -(BigInteger)(UInt128)(-value) : (BigInteger)(UInt128)value;

    public static implicit operator BigInteger(UInt128 value) =>
        value.upper != 0 ? new BigInteger(1, new ulong[] { value.lower, value.upper })
        : value.lower > long.MaxValue ? new BigInteger(1, new ulong[] { value.lower })
        : new BigInteger((long)value.lower, null);

    public static explicit operator byte(BigInteger value) => value.Narrow<byte>();
    public static explicit operator sbyte(BigInteger value) => value.Narrow<sbyte>();
    public static explicit operator char(BigInteger value) => value.Narrow<char>();
    public static explicit operator short(BigInteger value) => value.Narrow<short>();
    public static explicit operator ushort(BigInteger value) => value.Narrow<ushort>();
    public static explicit operator int(BigInteger value) => value.Narrow<int>();
    public static explicit operator uint(BigInteger value) => value.Narrow<uint>();
    public static explicit operator long(BigInteger value) => value.Narrow<long>();
    public static explicit operator ulong(BigInteger value) => value.Narrow<ulong>();
    public static explicit operator nint(BigInteger value) => (nint)(long)value;
    public static explicit operator nuint(BigInteger value) => (nuint)(ulong)value;
    public static explicit operator Half(BigInteger value) => (Half)(double)value;
    public static explicit operator Int128(BigInteger value) => Int128.CreateChecked(value);
    public static explicit operator UInt128(BigInteger value) => UInt128.CreateChecked(value);
    public static explicit operator decimal(BigInteger value) => decimal.CreateChecked(value);
    public static explicit operator float(BigInteger value) => (float)(double)value;

    /// <summary>Rounds towards zero.</summary>
    public static explicit operator double(BigInteger value)
    {
        int dropped = (int)Math.Max(value.MagnitudeBits - 53, 0);
        return value.Sign * Math.ScaleB((Abs(value) >> dropped).small, dropped);
    }

    int IBinaryInteger<BigInteger>.GetByteCount() => Width / 8;

    public int GetByteCount(bool isUnsigned = false) => (int)Math.Max((GetBitLength() + (isUnsigned ? 7 : 8)) / 8, 1);

    public byte[] ToByteArray(bool isUnsigned = false, bool isBigEndian = false)
    {
        if (isUnsigned && small < 0)
        {
            Throw.Overflow("Negative values do not have an unsigned representation.");
        }

        BigInteger plain = small < 0 ? ~this : this;
        var bytes = new byte[GetByteCount(isUnsigned)];
        for (int index = 0; index < bytes.Length; index++)
        {
            byte next = (byte)(plain.Word(index / 8) >> (8 * index));
            bytes[isBigEndian ? bytes.Length - 1 - index : index] = small < 0 ? (byte)~next : next;
        }

        return bytes;
    }

    public bool TryWriteBytes(
        Span<byte> destination, out int bytesWritten, bool isUnsigned = false, bool isBigEndian = false)
    {
        byte[] bytes = ToByteArray(isUnsigned, isBigEndian);
        bytesWritten = bytes.AsSpan().TryCopyTo(destination) ? bytes.Length : 0;
        return bytesWritten != 0;
    }

    internal string Format(string format, IFormatProvider provider)
    {
        ulong room = 0;
        ReadOnlySpan<char> symbols = NumberFormatInfo.SymbolsOf(provider);
        for (int length = 24 * WordCount + 32; ;)
        {
            string text = Intrinsic.NewString(length);
            length = NumberFormatting.Checked(Write(Magnitude(ref room), Sign, format, symbols, text.Unpublished));
            if (length <= text.Length)
            {
                return text.Substring(0, length);
            }
        }
    }

    internal static ParseStatus Read(
        ReadOnlySpan<char> text, NumberStyles styles, ReadOnlySpan<char> symbols, out BigInteger result)
    {
        ulong[] magnitude = Scan(text, (int)styles, symbols, out int sign);
        result = magnitude == null ? default : FromMagnitude(sign < 0, magnitude);
        return magnitude == null ? (ParseStatus)sign : ParseStatus.Done;
    }

    private T Narrow<T>() => WordCount == 1 ? Convert.Narrow<T>((Int128)LowBits) : throw Throw.TooLargeFor(typeof(T));

    private static extern int Write(
        ReadOnlySpan<ulong> magnitude, int sign, string format, ReadOnlySpan<char> symbols, Span<char> destination);

    // On failure the result is null, and the sign is the status.
    private static extern ulong[] Scan(ReadOnlySpan<char> text, int styles, ReadOnlySpan<char> symbols, out int sign);
}
