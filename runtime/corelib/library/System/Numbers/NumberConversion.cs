using System.Numerics;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>Converts between any two of the library's numbers. The tests on types fold away when compiled.</summary>
internal static class NumberConversion
{
    public static bool IsFloat<T>() =>
        typeof(T) == typeof(double) || typeof(T) == typeof(float) || typeof(T) == typeof(Half);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static double ToDouble<T>(T value) =>
        typeof(T) == typeof(double) ? Intrinsic.BitCast<T, double>(value)
        : typeof(T) == typeof(float) ? Intrinsic.BitCast<T, float>(value)
        : (double)Intrinsic.BitCast<T, Half>(value);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T FromDouble<T>(double value) =>
        typeof(T) == typeof(double) ? Intrinsic.BitCast<double, T>(value)
        : typeof(T) == typeof(float) ? Intrinsic.BitCast<float, T>((float)value)
        : Intrinsic.BitCast<Half, T>((Half)value);

    /// <summary>The least value of a primitive integer.</summary>
    public static long Least<T>() => Intrinsic.IsSigned<T>() ? -1L << (Intrinsic.SizeOf<T>() * 8 - 1) : 0;

    /// <summary>The greatest value of a primitive integer.</summary>
    public static ulong Greatest<T>() =>
        ulong.MaxValue >> (64 - Intrinsic.SizeOf<T>() * 8 + (Intrinsic.IsSigned<T>() ? 1 : 0));

    public static bool TryConvert<TFrom, TTo>(TFrom value, OutOfRange mode, out TTo result)
    {
        if (Intrinsic.IsIntegral<TFrom>() && Intrinsic.IsIntegral<TTo>())
        {
            result = BetweenIntegers<TFrom, TTo>(value, mode);
        }
        else if (Intrinsic.IsIntegral<TFrom>() && IsFloat<TTo>())
        {
            long bits = Intrinsic.ToInt64(value);
            result = FromDouble<TTo>(Intrinsic.IsSigned<TFrom>() ? (double)bits : (double)(ulong)bits);
        }
        else if (IsFloat<TFrom>() && IsFloat<TTo>())
        {
            result = FromDouble<TTo>(ToDouble(value));
        }
        else if (IsFloat<TFrom>() && Intrinsic.IsIntegral<TTo>())
        {
            result = FloatToInteger<TTo>(ToDouble(value), mode);
        }
        else
        {
            return TryConvertWide(value, mode, out result);
        }

        return true;
    }

    public static bool Fits<TFrom, TTo>(TFrom value)
    {
        long bits = Intrinsic.ToInt64(value);
        return Intrinsic.IsSigned<TFrom>() && bits < 0 ? bits >= Least<TTo>() : (ulong)bits <= Greatest<TTo>();
    }

    private static TTo BetweenIntegers<TFrom, TTo>(TFrom value, OutOfRange mode)
    {
        long bits = Intrinsic.ToInt64(value);
        bool keepsBits = mode == OutOfRange.Truncate || Fits<TFrom, TTo>(value);
        return keepsBits ? Intrinsic.FromInt64<TTo>(bits) : Limit<TTo>(Intrinsic.IsSigned<TFrom>() && bits < 0, mode);
    }

    private static T FloatToInteger<T>(double value, OutOfRange mode)
    {
        double whole = Math.Truncate(value);
        if (whole >= Least<T>() && whole < (double)Greatest<T>() + 1)
        {
            return Intrinsic.FromInt64<T>(whole < 0 ? (long)whole : (long)(ulong)whole);
        }

        T limit = Limit<T>(whole < 0, mode);
        return double.IsNaN(value) ? default : limit;
    }

    private static T Limit<T>(bool isNegative, OutOfRange mode)
    {
        if (mode == OutOfRange.Throw)
        {
            Faults.Overflow();
        }

        return Intrinsic.FromInt64<T>(isNegative ? Least<T>() : (long)Greatest<T>());
    }

    private static bool IsKnown<T>() =>
        Intrinsic.IsIntegral<T>() || IsFloat<T>() || typeof(T) == typeof(decimal) || typeof(T) == typeof(Int128)
        || typeof(T) == typeof(UInt128) || typeof(T) == typeof(BigInteger);

    // One side is wider than 64 bits, so the value goes through a type that holds them all.
    private static bool TryConvertWide<TFrom, TTo>(TFrom value, OutOfRange mode, out TTo result)
    {
        result = default;
        if (!IsKnown<TFrom>() || !IsKnown<TTo>())
        {
            return false;
        }

        if (IsFloat<TFrom>())
        {
            result = FromFloat<TFrom, TTo>(ToDouble(value), mode);
        }
        else if (IsFloat<TTo>())
        {
            result = FromDouble<TTo>(value is decimal exact ? (double)exact : (double)ToBigInteger(value));
        }
        else
        {
            result =
                FromBigInteger<TTo>(ToBigInteger(value), typeof(TFrom) == typeof(decimal) ? Saturating(mode) : mode);
        }

        return true;
    }

    private static OutOfRange Saturating(OutOfRange mode) => mode == OutOfRange.Truncate ? OutOfRange.Saturate : mode;

    private static TTo FromFloat<TFrom, TTo>(double value, OutOfRange mode)
    {
        if (typeof(TTo) == typeof(decimal) && Math.Abs(value) < (double)decimal.MaxValue)
        {
            return (TTo)(object)(typeof(TFrom) == typeof(double) ? (decimal)value : (decimal)(float)value);
        }

        if (mode != OutOfRange.Throw && double.IsNaN(value))
        {
            return default;
        }

        bool isBounded = typeof(TTo) != typeof(BigInteger);
        double finite = isBounded ? Math.Clamp(value, double.MinValue, double.MaxValue) : value;
        return FromBigInteger<TTo>(new BigInteger(finite), Saturating(mode));
    }

    private static BigInteger ToBigInteger<T>(T value) =>
        Intrinsic.IsIntegral<T>() && Intrinsic.IsSigned<T>() ? new BigInteger(Intrinsic.ToInt64(value))
        : Intrinsic.IsIntegral<T>() ? new BigInteger((ulong)Intrinsic.ToInt64(value))
        : value is decimal exact ? (BigInteger)exact.Whole
        : value is Int128 signed ? (BigInteger)signed
        : value is UInt128 unsigned ? (BigInteger)unsigned
        : (BigInteger)(object)value;

    private static T FromBigInteger<T>(BigInteger value, OutOfRange mode)
    {
        if (typeof(T) == typeof(BigInteger))
        {
            return (T)(object)value;
        }

        if (typeof(T) == typeof(decimal))
        {
            BigInteger most = decimal.MaxValue.Whole;
            return (T)(object)decimal.FromWhole((Int128)LowBits(value, -most, most, Saturating(mode)));
        }

        return typeof(T) == typeof(Int128) ? (T)(object)(Int128)LowBits(value, Int128.MinValue, Int128.MaxValue, mode)
            : typeof(T) == typeof(UInt128) ? (T)(object)LowBits(value, 0, UInt128.MaxValue, mode)
            : Intrinsic.FromInt64<T>((long)LowBits(value, Least<T>(), Greatest<T>(), mode));
    }

    private static UInt128 LowBits(BigInteger value, BigInteger least, BigInteger greatest, OutOfRange mode)
    {
        BigInteger kept = mode == OutOfRange.Truncate ? value : BigInteger.Clamp(value, least, greatest);
        if (mode == OutOfRange.Throw && kept != value)
        {
            Faults.Overflow();
        }

        return kept.LowBits;
    }
}
