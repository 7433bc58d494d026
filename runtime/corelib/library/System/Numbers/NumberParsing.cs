using System.Globalization;
using System.Numerics;
using System.Runtime;

namespace System;

/// <summary>Reads any of the library's numbers from text. The grammar itself is native.</summary>
internal static class NumberParsing
{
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
        if (Intrinsic.IsIntegral<T>() && styles == NumberStyles.Integer && provider == null
            && TryReadPlain(text, out long value))
        {
            result = Intrinsic.FromInt64<T>(value);
            if (Intrinsic.ToInt64(result) == value && (value >= 0 || Intrinsic.IsSigned<T>()))
            {
                return ParseStatus.Done;
            }
        }

        return ReadAny(text, styles, provider, out result);
    }

    // The usual integer: too few digits to overflow, perhaps after a minus.
    private static bool TryReadPlain(ReadOnlySpan<char> text, out long value)
    {
        bool isNegative = text.Length > 1 && text[0] == '-' && CultureInfo.current == null;
        long magnitude = value = 0;
        for (int index = isNegative ? 1 : 0; index < text.Length; index++)
        {
            uint digit = (uint)(text[index] - '0');
            if (digit > 9)
            {
                return false;
            }

            magnitude = magnitude * 10 + digit;
        }

        value = isNegative ? -magnitude : magnitude;
        return text.Length is > 0 and <= 18;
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
