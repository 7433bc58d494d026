using System.Numerics;

namespace System;

/// <summary>A 96-bit integer, divided by a power of ten of up to 28.</summary>
public readonly partial struct Decimal : IFloatingPoint<decimal>, IMinMaxValue<decimal>
{
    public const decimal Zero = 0m;
    public const decimal One = 1m;
    public const decimal MinusOne = -1m;
    public const decimal MaxValue = 79228162514264337593543950335m;
    public const decimal MinValue = -79228162514264337593543950335m;

    private const int MaxScale = 28;
    private const ulong SignBit = 1UL << 63;

    private readonly ulong low;

    // The top of the integer in the low half, the scale from bit 48, and the sign.
    private readonly ulong high;

    static decimal IMinMaxValue<decimal>.MinValue => MinValue;
    static decimal IMinMaxValue<decimal>.MaxValue => MaxValue;
    static decimal IFloatingPointConstants<decimal>.E => 2.7182818284590452353602874714m;
    static decimal IFloatingPointConstants<decimal>.Pi => 3.1415926535897932384626433833m;
    static decimal IFloatingPointConstants<decimal>.Tau => 6.2831853071795864769252867666m;
    static int INumberBase<decimal>.Radix => 10;

    public byte Scale => (byte)(high >> 48);

    private bool IsNarrow => (uint)high == 0;

    private bool IsZero => low == 0 && IsNarrow;

    public bool Equals(decimal value) => Compare(this, value) == 0;

    public int CompareTo(decimal value) => Compare(this, value);

    public override int GetHashCode()
    {
        decimal plain = Normalize(this);
        return IsZero ? 0 : plain.low.GetHashCode() ^ plain.high.GetHashCode();
    }

    public static bool Equals(decimal d1, decimal d2) => d1 == d2;
    public static decimal Add(decimal d1, decimal d2) => d1 + d2;
    public static decimal Subtract(decimal d1, decimal d2) => d1 - d2;
    public static decimal Multiply(decimal d1, decimal d2) => d1 * d2;
    public static decimal Divide(decimal d1, decimal d2) => d1 / d2;
    public static decimal Remainder(decimal d1, decimal d2) => d1 % d2;
    public static decimal Negate(decimal d) => -d;

    public static decimal operator +(decimal d1, decimal d2) => Sum(d1, d2);
    public static decimal operator -(decimal d1, decimal d2) => Sum(d1, -d2);
    public static decimal operator *(decimal d1, decimal d2) => Product(d1, d2);
    public static decimal operator /(decimal d1, decimal d2) => Calculate(Operation.Divide, d1, d2);
    public static decimal operator %(decimal d1, decimal d2) => Calculate(Operation.Remainder, d1, d2);
    public static decimal operator +(decimal d) => d;
    public static decimal operator -(decimal d) => new decimal(d.low, d.high ^ SignBit);
    public static decimal operator ++(decimal d) => d + One;
    public static decimal operator --(decimal d) => d - One;

    public static bool operator ==(decimal d1, decimal d2) => Compare(d1, d2) == 0;
    public static bool operator !=(decimal d1, decimal d2) => Compare(d1, d2) != 0;
    public static bool operator <(decimal d1, decimal d2) => Compare(d1, d2) < 0;
    public static bool operator <=(decimal d1, decimal d2) => Compare(d1, d2) <= 0;
    public static bool operator >(decimal d1, decimal d2) => Compare(d1, d2) > 0;
    public static bool operator >=(decimal d1, decimal d2) => Compare(d1, d2) >= 0;

    public static bool IsNegative(decimal value) => value.high >= SignBit;
    public static bool IsPositive(decimal value) => value.high < SignBit;
    public static bool IsCanonical(decimal value) => Normalize(value).Scale == value.Scale;
    public static bool IsInteger(decimal value) => Normalize(value).Scale == 0;
    public static bool IsEvenInteger(decimal value) => value % 2 == 0;
    public static bool IsOddInteger(decimal value) => Abs(value % 2) == 1;
    public static int Sign(decimal d) => d.IsZero ? 0 : IsNegative(d) ? -1 : 1;
    public static decimal Abs(decimal value) => new decimal(value.low, value.high & ~SignBit);
    public static decimal CopySign(decimal value, decimal sign) => IsNegative(sign) ? -Abs(value) : Abs(value);
    public static decimal Max(decimal x, decimal y) => x >= y ? x : y;
    public static decimal Min(decimal x, decimal y) => x < y ? x : y;
    public static decimal MaxMagnitude(decimal x, decimal y) => Abs(x) == Abs(y) ? Max(x, y) : Abs(x) > Abs(y) ? x : y;
    public static decimal MinMagnitude(decimal x, decimal y) => Abs(x) == Abs(y) ? Min(x, y) : Abs(x) < Abs(y) ? x : y;

    public static decimal Clamp(decimal value, decimal min, decimal max)
    {
        if (min > max)
        {
            Throw.MinAboveMax(min, max);
        }

        return value < min ? min : value > max ? max : value;
    }

    public static decimal Ceiling(decimal d) => Round(d, 0, MidpointRounding.ToPositiveInfinity);
    public static decimal Floor(decimal d) => Round(d, 0, MidpointRounding.ToNegativeInfinity);
    public static decimal Truncate(decimal d) => Round(d, 0, MidpointRounding.ToZero);
    public static decimal Round(decimal d) => Round(d, 0, MidpointRounding.ToEven);
    public static decimal Round(decimal d, int decimals) => Round(d, decimals, MidpointRounding.ToEven);
    public static decimal Round(decimal d, MidpointRounding mode) => Round(d, 0, mode);

    public static decimal Round(decimal d, int decimals, MidpointRounding mode)
    {
        if ((uint)decimals > MaxScale)
        {
            Throw.OutOfRange("decimals", "Decimal can only round to between 0 and 28 digits of precision.");
        }

        if ((uint)mode > (uint)MidpointRounding.ToPositiveInfinity)
        {
            Throw.UnknownRounding(mode);
        }

        int dropped = d.Scale - decimals;
        return dropped <= 0 ? d
            : d.IsNarrow && dropped <= Powers.GreatestOfTen ? RoundNarrow(d, dropped, mode)
            : RoundWide(d, decimals, mode);
    }

    private static decimal RoundNarrow(decimal value, int dropped, MidpointRounding mode)
    {
        ulong unit = Powers.OfTen(dropped);
        var (kept, rest) = ulong.DivRem(value.low, unit);
        bool goesUp = mode switch
        {
            MidpointRounding.ToEven => rest + (kept & 1) > unit / 2,
            MidpointRounding.AwayFromZero => rest >= unit / 2,
            MidpointRounding.ToZero => false,
            _ => rest > 0 && IsNegative(value) == (mode == MidpointRounding.ToNegativeInfinity),
        };
        return new decimal(kept + (goesUp ? 1UL : 0), value.high - (ulong)dropped * ScaleUnit);
    }

    private static decimal RoundWide(decimal value, int decimals, MidpointRounding mode)
    {
        RoundTo(ref value, decimals, (int)mode);
        return value;
    }

    private static decimal Normalize(decimal value)
    {
        TrimZeros(ref value);
        return value;
    }

    private static extern void RoundTo(ref decimal value, int places, int mode);

    private static extern void TrimZeros(ref decimal value);
}
