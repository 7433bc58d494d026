namespace System;

// Making a decimal from other numbers, and back.
public readonly partial struct Decimal
{
    private Decimal(ulong low, ulong high)
    {
        this.low = low;
        this.high = high;
    }

    public Decimal(int value) : this((long)value)
    {
    }

    public Decimal(uint value) : this(value, 0)
    {
    }

    public Decimal(long value) : this((ulong)(value < 0 ? -value : value), value < 0 ? SignBit : 0)
    {
    }

    public Decimal(ulong value) : this(value, 0)
    {
    }

    public Decimal(float value) => this = FromFloat(value, 7);

    public Decimal(double value) => this = FromFloat(value, 15);

    public Decimal(int lo, int mid, int hi, bool isNegative, byte scale)
    {
        if (scale > MaxScale)
        {
            Throw.OutOfRange("scale", "Decimal's scale value must be between 0 and 28, inclusive.");
        }

        low = (uint)lo | ((ulong)(uint)mid << 32);
        high = (uint)hi | ((ulong)scale << 48) | (isNegative ? SignBit : 0);
    }

    public Decimal(int[] bits) : this(new ReadOnlySpan<int>(Throw.IfNull(bits, "bits")))
    {
    }

    public Decimal(ReadOnlySpan<int> bits)
    {
        if (bits.Length != 4 || (bits[3] & 0x7F00FFFF) != 0 || (byte)(bits[3] >> 16) > MaxScale)
        {
            Throw.Argument("Decimal constructor requires an array or span of four valid decimal bytes.");
        }

        this = new decimal(bits[0], bits[1], bits[2], bits[3] < 0, (byte)(bits[3] >> 16));
    }

    /// <summary>The integer part.</summary>
    internal Int128 Whole
    {
        get
        {
            decimal whole = Truncate(this);
            Int128 magnitude = new Int128((uint)whole.high, whole.low);
            return IsNegative(this) ? -magnitude : magnitude;
        }
    }

    public static int[] GetBits(decimal d) =>
        new int[] { (int)d.low, (int)(d.low >> 32), (int)d.high, (int)(d.high >> 32) };

    public static int GetBits(decimal d, Span<int> destination)
    {
        new ReadOnlySpan<int>(GetBits(d)).CopyTo(destination);
        return 4;
    }

    public static implicit operator decimal(byte value) => new decimal((ulong)value);
    public static implicit operator decimal(sbyte value) => new decimal((long)value);
    public static implicit operator decimal(short value) => new decimal((long)value);
    public static implicit operator decimal(ushort value) => new decimal((ulong)value);
    public static implicit operator decimal(char value) => new decimal((ulong)value);
    public static implicit operator decimal(int value) => new decimal((long)value);
    public static implicit operator decimal(uint value) => new decimal((ulong)value);
    public static implicit operator decimal(long value) => new decimal(value);
    public static implicit operator decimal(ulong value) => new decimal(value);
    public static explicit operator decimal(float value) => FromFloat(value, 7);
    public static explicit operator decimal(double value) => FromFloat(value, 15);

    public static explicit operator byte(decimal value) => Convert.Narrow<byte>(value.Whole);
    public static explicit operator sbyte(decimal value) => Convert.Narrow<sbyte>(value.Whole);
    public static explicit operator char(decimal value) => Convert.Narrow<char>(value.Whole);
    public static explicit operator short(decimal value) => Convert.Narrow<short>(value.Whole);
    public static explicit operator ushort(decimal value) => Convert.Narrow<ushort>(value.Whole);
    public static explicit operator int(decimal value) => Convert.Narrow<int>(value.Whole);
    public static explicit operator uint(decimal value) => Convert.Narrow<uint>(value.Whole);
    public static explicit operator long(decimal value) => Convert.Narrow<long>(value.Whole);
    public static explicit operator ulong(decimal value) => Convert.Narrow<ulong>(value.Whole);
    public static explicit operator float(decimal value) => (float)ToDouble(value);
    public static explicit operator double(decimal value) => ToDouble(value);

    public static byte ToByte(decimal value) => (byte)value;
    public static sbyte ToSByte(decimal value) => (sbyte)value;
    public static short ToInt16(decimal value) => (short)value;
    public static ushort ToUInt16(decimal value) => (ushort)value;
    public static int ToInt32(decimal d) => (int)d;
    public static uint ToUInt32(decimal d) => (uint)d;
    public static long ToInt64(decimal d) => (long)d;
    public static ulong ToUInt64(decimal d) => (ulong)d;
    public static float ToSingle(decimal d) => (float)d;

    public static double ToDouble(decimal d) => d.IsNarrow && (long)d.low > 0 && d.Scale < Powers.GreatestOfTen
        ? (IsNegative(d) ? -(long)d.low : (long)d.low) / (double)(long)Powers.OfTen(d.Scale)
        : Approximate(in d);

    /// <summary>An integer that is known to fit.</summary>
    internal static decimal FromWhole(Int128 value)
    {
        Int128 magnitude = Int128.Abs(value);
        return new decimal(magnitude.lower, magnitude.upper | (value < 0 ? SignBit : 0));
    }

    private static decimal FromFloat(double value, int digits) =>
        TryFromFloat(value, digits, out decimal result) ? result : throw Throw.TooLargeFor(typeof(decimal));

    private static extern double Approximate(in decimal value);

    private static extern bool TryFromFloat(double value, int digits, out decimal result);
}
