using System.Globalization;
using System.Numerics;
using System.Runtime;

namespace System;

/// <summary>Reads any of the library's numbers from text. The grammar itself is native.</summary>
internal static class NumberParsing
{
    private const int MostPlainDigits = 18;
    private const NumberStyles Bits = NumberStyles.AllowHexSpecifier | NumberStyles.AllowBinarySpecifier;

    public static T Parse<T>(ReadOnlySpan<char> text, NumberStyles styles, IFormatProvider provider)
    {
        ParseStatus status = Read(text, styles, provider, out T result);
        if (status != ParseStatus.Done)
        {
            Fail(status, text, typeof(T));
        }

        return result;
    }

    public static ParseStatus Read<T>(
        ReadOnlySpan<char> text, NumberStyles styles, IFormatProvider provider, out T result)
    {
        result = default;
        bool isInvariant = provider == null ? CultureInfo.current == null : provider == CultureInfo.invariant;
        bool isPlain = isInvariant && text.Length > 0 && (Intrinsic.IsIntegral<T>()
            ? TryReadInteger(text, styles, ref result)
            : TryReadFraction(text, styles, ref result));
        return isPlain ? ParseStatus.Done : ReadAny(text, styles, provider, out result);
    }

    // The usual integer: too few digits to overflow a long, perhaps after a minus.
    private static bool TryReadInteger<T>(ReadOnlySpan<char> text, NumberStyles styles, ref T result)
    {
        bool isNegative = text.Length > 1 && text[0] == '-';
        long value = 0;
        if (styles != NumberStyles.Integer)
        {
            value = styles == NumberStyles.HexNumber ? ReadHexadecimal(text) : -1;
            result = Intrinsic.FromInt64<T>(value);
            return value >= 0 && Intrinsic.ToInt64(result) == value;
        }

        if (AddDigits(text, isNegative ? 1 : 0, ref value) < text.Length || text.Length > MostPlainDigits)
        {
            return false;
        }

        value = isNegative ? -value : value;
        result = Intrinsic.FromInt64<T>(value);
        return Intrinsic.ToInt64(result) == value && (value >= 0 || Intrinsic.IsSigned<T>());
    }

    // The usual fraction has a point as well. While the digits and their power of ten are exact in the type, one
    // division rounds correctly.
    private static bool TryReadFraction<T>(ReadOnlySpan<char> text, NumberStyles styles, ref T result)
    {
        const NumberStyles Needed = NumberStyles.AllowLeadingSign | NumberStyles.AllowDecimalPoint;
        int longest = typeof(T) == typeof(decimal) ? MostPlainDigits
            : typeof(T) == typeof(double) ? 15
            : typeof(T) == typeof(float) ? 7
            : 0;
        if (text.Length > longest || (styles & (Needed | ~NumberStyles.Any)) != Needed)
        {
            return false;
        }

        long digits = 0;
        int start = text[0] == '-' ? 1 : 0;
        int point = AddDigits(text, start, ref digits);
        int end = point < text.Length && text[point] == '.' ? AddDigits(text, point + 1, ref digits) : point;
        int places = Math.Max(end - point - 1, 0);
        if (typeof(T) == typeof(decimal))
        {
            result = (T)(object)new decimal((int)digits, (int)(digits >> 32), 0, start > 0, (byte)places);
        }
        else if (typeof(T) == typeof(double) || typeof(T) == typeof(float))
        {
            double scale = start > 0 ? -(long)Powers.OfTen(places) : (long)Powers.OfTen(places);
            result = NumberConversion.FromDouble<T>(digits / scale);
        }

        return end == text.Length && point > start;
    }

    /// <summary>Adds digits to the end of a number, and returns where they stop.</summary>
    private static int AddDigits(ReadOnlySpan<char> text, int position, ref long value)
    {
        for (; (uint)position < (uint)text.Length && char.IsAsciiDigit(text[position]); position++)
        {
            value = value * 10 + (text[position] - '0');
        }

        return position;
    }

    // Negative unless all are digits, and few enough.
    private static long ReadHexadecimal(ReadOnlySpan<char> text)
    {
        long value = text.Length < 16 ? 0 : -1;
        for (int index = 0; index < text.Length && value >= 0; index++)
        {
            value = value << 4 | (long)Convert.HexDigit(text[index]);
        }

        return value;
    }

    private static ParseStatus ReadAny<T>(
        ReadOnlySpan<char> text, NumberStyles styles, IFormatProvider provider, out T result)
    {
        if ((styles & ~NumberStyles.Any) != 0)
        {
            Validate(styles, !NumberConversion.IsFloat<T>() && typeof(T) != typeof(decimal));
        }

        ReadOnlySpan<char> symbols = NumberFormatInfo.SymbolsOf(provider);
        if (Intrinsic.HasReferences<T>())
        {
            ParseStatus bigStatus = BigInteger.Read(text, styles, symbols, out BigInteger big);
            result = (T)(object)big;
            return bigStatus;
        }

        var status = (ParseStatus)Scan(NumberFormatting.KindOf<T>(), text, (int)styles, symbols, out UInt128 bits);
        result = Intrinsic.IsIntegral<T>() ? Intrinsic.FromInt64<T>((long)bits.lower)
            : Intrinsic.SizeOf<T>() <= 8 ? NumberConversion.FromDouble<T>(Intrinsic.BitCast<ulong, double>(bits.lower))
            : Intrinsic.BitCast<UInt128, T>(bits);
        return status;
    }

    private static void Validate(NumberStyles styles, bool isInteger)
    {
        NumberStyles rest = styles & ~(NumberStyles.AllowLeadingWhite | NumberStyles.AllowTrailingWhite);
        if (!isInteger || (rest & ~Bits) != 0 || rest == Bits)
        {
            Throw.Argument("The number styles cannot be used together, or with this type.", "style");
        }
    }

    private static void Fail(ParseStatus status, ReadOnlySpan<char> text, Type type) =>
        throw (status == ParseStatus.Overflow
            ? Throw.TooLargeFor(type)
            : type == typeof(BigInteger) ? new FormatException("The value could not be parsed.")
            : new FormatException("The input string '" + text.ToString() + "' was not in a correct format."));

    private static extern int Scan(
        int kind, ReadOnlySpan<char> text, int styles, ReadOnlySpan<char> symbols, out UInt128 bits);
}
