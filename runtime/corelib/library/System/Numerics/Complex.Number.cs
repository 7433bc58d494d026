using System.Globalization;

namespace System.Numerics;

// What generic code asks of any number. One with no imaginary part answers as its real part does.
public readonly partial struct Complex : ISignedNumber<Complex>
{
    private const NumberStyles DefaultStyles = NumberStyles.Float | NumberStyles.AllowThousands;

    static Complex IAdditiveIdentity<Complex, Complex>.AdditiveIdentity => Zero;
    static Complex IMultiplicativeIdentity<Complex, Complex>.MultiplicativeIdentity => One;

    public static bool IsRealNumber(Complex value) => value.Imaginary == 0 && !double.IsNaN(value.Real);
    public static bool IsImaginaryNumber(Complex value) => value.Real == 0 && !double.IsNaN(value.Imaginary);
    public static bool IsComplexNumber(Complex value) => value.Real != 0 && value.Imaginary != 0;
    public static bool IsInteger(Complex value) => value.Imaginary == 0 && double.IsInteger(value.Real);
    public static bool IsEvenInteger(Complex value) => value.Imaginary == 0 && double.IsEvenInteger(value.Real);
    public static bool IsOddInteger(Complex value) => value.Imaginary == 0 && double.IsOddInteger(value.Real);
    public static bool IsNegative(Complex value) => value.Imaginary == 0 && double.IsNegative(value.Real);
    public static bool IsPositive(Complex value) => value.Imaginary == 0 && double.IsPositive(value.Real);
    public static Complex MaxMagnitude(Complex x, Complex y) => x.Magnitude >= y.Magnitude || IsNaN(x) ? x : y;
    public static Complex MinMagnitude(Complex x, Complex y) => x.Magnitude <= y.Magnitude || IsNaN(x) ? x : y;

    public static Complex CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        value is Complex same ? same : double.CreateChecked(value);

    public static Complex CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        value is Complex same ? same : double.CreateSaturating(value);

    public static Complex CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        value is Complex same ? same : double.CreateTruncating(value);

    public static Complex Parse(string s, IFormatProvider provider) => Parse(s, DefaultStyles, provider);

    public static Complex Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s, DefaultStyles, provider);

    public static Complex Parse(string s, NumberStyles style, IFormatProvider provider) =>
        Parse(Throw.IfNull(s, "s").AsSpan(), style, provider);

    public static Complex Parse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider) =>
        TryParse(s, style, provider, out Complex result) ? result : throw new OverflowException();

    public static bool TryParse(string s, IFormatProvider provider, out Complex result) =>
        TryParse(s, DefaultStyles, provider, out result);

    public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out Complex result) =>
        TryParse(s, DefaultStyles, provider, out result);

    public static bool TryParse(string s, NumberStyles style, IFormatProvider provider, out Complex result) =>
        TryParse(s.AsSpan(), style, provider, out result);

    public static bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out Complex result)
    {
        result = default;
        if (s.Trim() is not ['<', .. var parts, '>'] || parts.IndexOf(';') is not (>= 0 and int middle)
            || !double.TryParse(parts[..middle], style, provider, out double real)
            || !double.TryParse(parts[(middle + 1)..].TrimStart(), style, provider, out double imaginary))
        {
            return false;
        }

        result = new Complex(real, imaginary);
        return true;
    }

    public bool TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default,
        IFormatProvider provider = null) =>
        ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);

    static Complex INumberBase<Complex>.Abs(Complex value) => Abs(value);
}
