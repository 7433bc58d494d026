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

    /// <summary>Writes an integer if there is room, and returns its length.</summary>
    public static extern int WriteInteger(long value, Span<char> destination);

    private static string IntegerToString(long value)
    {
        int length = WriteInteger(value, default);
        string text = Intrinsic.NewString(length);
        WriteInteger(value, text.Unpublished);
        return text;
    }

    private static extern int Write(
        int kind, ulong low, ulong high, ReadOnlySpan<char> format, ReadOnlySpan<char> symbols, Span<char> destination);
}
