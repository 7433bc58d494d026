using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

// Most amounts are small, and their exact results fit in 64 bits. All that may need rounding is left to the natives.
public readonly partial struct Decimal
{
    private const ulong ScaleUnit = 1UL << 48;
    private const ulong ScaleBits = 0xFF * ScaleUnit;

    private enum Operation
    {
        Add,
        Multiply,
        Divide,
        Remainder,
    }

    public static int Compare(decimal d1, decimal d2)
    {
        if (!TryAlign(d1, d2, out long left, out long right, out _))
        {
            return CompareWide(d1, d2);
        }

        return left < right ? -1 : left > right ? 1 : 0;
    }

    private static decimal Sum(decimal d1, decimal d2)
    {
        if (!TryAlign(d1, d2, out long left, out long right, out ulong scale))
        {
            return Calculate(Operation.Add, d1, d2);
        }

        // A sum of zero has the sign of its first term.
        long sum = left + right;
        return new decimal((ulong)(sum < 0 ? -sum : sum), scale | ((sum == 0 ? d1.high : (ulong)sum) & SignBit));
    }

    private static decimal Product(decimal d1, decimal d2)
    {
        ulong scale = (d1.high & ScaleBits) + (d2.high & ScaleBits);
        ulong product = d1.low * d2.low;
        bool isNarrow = ((uint)(d1.high | d2.high) | Intrinsic.MultiplyHigh(d1.low, d2.low)) == 0;
        return isNarrow && product != 0 && scale <= MaxScale * ScaleUnit
            ? new decimal(product, scale | ((d1.high ^ d2.high) & SignBit))
            : Calculate(Operation.Multiply, d1, d2);
    }

    /// <summary>Gives both values as multiples of the finer unit, if they are small enough to add.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool TryAlign(decimal d1, decimal d2, out long left, out long right, out ulong scale)
    {
        const ulong Limit = 1UL << 58;
        ulong first = d1.low;
        ulong second = d2.low;
        ulong otherScale = d2.high & ScaleBits;
        for (scale = d1.high & ScaleBits; scale < otherScale && first < Limit; scale += ScaleUnit)
        {
            first *= 10;
        }

        for (; otherScale < scale && second < Limit; otherScale += ScaleUnit)
        {
            second *= 10;
        }

        left = IsNegative(d1) ? -(long)first : (long)first;
        right = IsNegative(d2) ? -(long)second : (long)second;
        return ((scale ^ otherScale) | (uint)(d1.high | d2.high) | ((first | second) >> 62)) == 0;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int CompareWide(decimal left, decimal right) => Order(in left, in right);

    private static decimal Calculate(Operation operation, decimal left, decimal right)
    {
        if (!TryCalculate((int)operation, in left, in right, out decimal result))
        {
            throw right.IsZero ? new DivideByZeroException() : Throw.TooLargeFor(typeof(decimal));
        }

        return result;
    }

    private static extern bool TryCalculate(int operation, in decimal left, in decimal right, out decimal result);

    private static extern int Order(in decimal left, in decimal right);
}
