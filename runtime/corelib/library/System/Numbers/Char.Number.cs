using System.Globalization;
using System.Numerics;

namespace System;

// To generic code a character is an unsigned integer, whose text is itself.
public readonly partial struct Char : IBinaryInteger<char>, IUnsignedNumber<char>
{
    private const int Width = 16;

    static char INumberBase<char>.Zero => '\0';
    static char INumberBase<char>.One => '\u0001';
    static char IAdditiveIdentity<char, char>.AdditiveIdentity => '\0';
    static char IMultiplicativeIdentity<char, char>.MultiplicativeIdentity => '\u0001';

    private ushort Bits => this;

    int IBinaryInteger<char>.GetByteCount() => sizeof(char);

    static char IBinaryInteger<char>.LeadingZeroCount(char value) => (char)ushort.LeadingZeroCount(value);
    static char IBinaryInteger<char>.TrailingZeroCount(char value) => (char)ushort.TrailingZeroCount(value);
    static char IBinaryInteger<char>.PopCount(char value) => (char)ushort.PopCount(value);
    static char IBinaryNumber<char>.Log2(char value) => (char)ushort.Log2(value);
    static bool IBinaryNumber<char>.IsPow2(char value) => ushort.IsPow2(value);
    static char INumberBase<char>.Abs(char value) => value;
    static char INumberBase<char>.MaxMagnitude(char x, char y) => x > y ? x : y;
    static char INumberBase<char>.MinMagnitude(char x, char y) => x < y ? x : y;
    static bool INumberBase<char>.IsEvenInteger(char value) => value % 2 == 0;
    static bool INumberBase<char>.IsOddInteger(char value) => value % 2 != 0;
    static bool INumberBase<char>.IsNegative(char value) => false;
    static bool INumberBase<char>.IsPositive(char value) => true;

    static char ISpanParsable<char>.Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s.ToString());

    static char INumberBase<char>.Parse(string s, NumberStyles style, IFormatProvider provider) => Parse(s);

    static char INumberBase<char>.Parse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider) =>
        Parse(s.ToString());

    static bool ISpanParsable<char>.TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out char result) =>
        TryParse(s.ToString(), out result);

    static bool INumberBase<char>.TryParse(string s, NumberStyles style, IFormatProvider provider, out char result) =>
        TryParse(s, out result);

    static bool INumberBase<char>.TryParse(
        ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out char result) =>
        TryParse(s.ToString(), out result);
}
