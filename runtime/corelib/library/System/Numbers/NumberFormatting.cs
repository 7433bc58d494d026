using System.Globalization;
using System.Numerics;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>Turns any of the library's numbers into text. The formats themselves are native.</summary>
internal static class NumberFormatting
{
    private const int UsualLength = 64;

    /// <summary>
    /// What the natives know a type by: an integer's width, negated if it has a sign, or one of four small codes.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int KindOf<T>() =>
        Intrinsic.IsIntegral<T>() ? Intrinsic.SizeOf<T>() * (Intrinsic.IsSigned<T>() ? -8 : 8)
        : typeof(T) == typeof(double) ? 3
        : typeof(T) == typeof(float) ? 2
        : typeof(T) == typeof(decimal) ? 4
        : typeof(T) == typeof(Half) ? 1
        : typeof(T) == typeof(Int128) ? -128
        : 128;

    /// <summary>Whether a value is a primitive integer whose plain form does not depend on the culture.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsPlainInteger<T>(T value) =>
        Intrinsic.IsIntegral<T>()
        && (Intrinsic.ToInt64(value) >= 0 || (Intrinsic.IsSigned<T>() && CultureInfo.current == null));

    public static string ToString<T>(T value) =>
        IsPlainInteger(value) ? IntegerToString(Intrinsic.ToInt64(value)) : ToString(value, null, null);

    public static string ToString<T>(T value, string format, IFormatProvider provider)
    {
        if (Intrinsic.HasReferences<T>())
        {
            return ((BigInteger)(object)value).Format(format, provider);
        }

        if (format == null && (provider == null || provider == CultureInfo.invariant) && IsPlainInteger(value))
        {
            return IntegerToString(Intrinsic.ToInt64(value));
        }

        Span<char> buffer = stackalloc char[UsualLength];
        int length = Format(value, buffer, format, provider);
        if (length <= UsualLength)
        {
            return new string(buffer.Slice(0, length));
        }

        string text = Intrinsic.NewString(length);
        Format(value, text.Unpublished, format, provider);
        return text;
    }

    /// <summary>Returns the length of the text, which is whole only if the destination is that long.</summary>
    public static int Format<T>(T value, Span<char> destination, ReadOnlySpan<char> format, IFormatProvider provider)
    {
        ulong low;
        ulong high = 0;
        if (Intrinsic.IsIntegral<T>())
        {
            low = (ulong)Intrinsic.ToInt64(value);
            high = Intrinsic.IsSigned<T>() ? (ulong)((long)low >> 63) : 0;
        }
        else if (Intrinsic.SizeOf<T>() <= 8)
        {
            low = Intrinsic.BitCast<double, ulong>(NumberConversion.ToDouble(value));
        }
        else if (Intrinsic.HasReferences<T>())
        {
            string text = ToString(value, format.ToString(), provider);
            text.TryCopyTo(destination);
            return text.Length;
        }
        else
        {
            UInt128 bits = Intrinsic.BitCast<T, UInt128>(value);
            low = bits.lower;
            high = bits.upper;
        }

        return Checked(Write(KindOf<T>(), low, high, format, NumberFormatInfo.SymbolsOf(provider), destination));
    }

    /// <summary>Passes on the length that a native reports, unless it refused the format.</summary>
    public static int Checked(int length)
    {
        if (length < 0)
        {
            Throw.Format("Format specifier was invalid.");
        }

        return length;
    }

    /// <summary>The length of an integer's plain form.</summary>
    public static int LengthOf(long value)
    {
        ulong magnitude = (ulong)(value < 0 ? -value : value);
        int length = value < 0 ? 2 : 1;
        for (; magnitude >= 100_000_000; magnitude /= 100_000_000)
        {
            length += 8;
        }

        // Each difference is negative if there is one more digit. Sums have no branch to mispredict.
        int rest = (int)magnitude;
        return length + ((9 - rest) >>> 31) + ((99 - rest) >>> 31) + ((999 - rest) >>> 31) + ((9_999 - rest) >>> 31)
            + ((99_999 - rest) >>> 31) + ((999_999 - rest) >>> 31) + ((9_999_999 - rest) >>> 31);
    }

    /// <summary>Fills a span that is no shorter than <see cref="LengthOf"/> says, padding with zeros.</summary>
    public static void WriteInteger(long value, Span<char> destination)
    {
        ulong magnitude = (ulong)(value < 0 ? -value : value);
        int end = destination.Length;
        for (; end > 4; end -= 4)
        {
            ulong rest = magnitude / 10_000;
            Intrinsic.AsRef<char, ulong>(ref Intrinsic.Add(ref destination.first, end - 4)) =
                FourDigits(magnitude - rest * 10_000);
            magnitude = rest;
        }

        // One to four places are left. These stores cover them all, and may repeat each other.
        ulong digits = FourDigits(magnitude) >> 16 * (4 - end);
        destination[end - 1] = (char)(digits >> 16 * (end - 1));
        Intrinsic.Add(ref destination.first, end >> 1) = (char)(digits >> 16 * (end >> 1));
        Intrinsic.Add(ref destination.first, (end - 1) >> 1) = (char)(digits >> 16 * ((end - 1) >> 1));
        destination.first = value < 0 ? '-' : (char)digits;
    }

    // Splits a number below 10,000 into pairs, and both pairs into digits at once. The products stand for divisions.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong FourDigits(ulong value)
    {
        ulong hundreds = value * 5243 >> 19;
        ulong pairs = hundreds | (value - hundreds * 100) << 32;
        ulong tens = pairs * 103 >> 10 & 0xF_0000_000F;
        return 0x0030_0030_0030_0030 + tens + (pairs - tens * 10 << 16);
    }

    private static string IntegerToString(long value)
    {
        string text = Intrinsic.NewString(LengthOf(value));
        WriteInteger(value, text.Unpublished);
        return text;
    }

    private static extern int Write(
        int kind, ulong low, ulong high, ReadOnlySpan<char> format, ReadOnlySpan<char> symbols, Span<char> destination);
}
