namespace System.Numerics;

/// <summary>A complex number of two doubles.</summary>
public readonly partial struct Complex
{
    public Complex(double real, double imaginary)
    {
        Real = real;
        Imaginary = imaginary;
    }

    public static Complex Zero => default;
    public static Complex One => new Complex(1, 0);
    public static Complex ImaginaryOne => new Complex(0, 1);
    public static Complex NaN => new Complex(double.NaN, double.NaN);
    public static Complex Infinity => new Complex(double.PositiveInfinity, double.PositiveInfinity);

    public double Real { get; }
    public double Imaginary { get; }
    public double Magnitude => double.Hypot(Real, Imaginary);
    public double Phase => Math.Atan2(Imaginary, Real);

    public static implicit operator Complex(double value) => new Complex(value, 0);
    public static implicit operator Complex(long value) => new Complex(value, 0);
    public static implicit operator Complex(int value) => new Complex(value, 0);
    public static explicit operator Complex(BigInteger value) => (double)value;
    public static explicit operator Complex(decimal value) => (double)value;

    public static bool operator ==(Complex left, Complex right) =>
        left.Real == right.Real && left.Imaginary == right.Imaginary;

    public static bool operator !=(Complex left, Complex right) => !(left == right);
    public static Complex operator ++(Complex value) => value + One;

    public static Complex operator --(Complex value) => value - One;

    public static Complex operator +(Complex value) => value;
    public static Complex operator -(Complex value) => new Complex(-value.Real, -value.Imaginary);

    public static Complex operator +(Complex left, Complex right) =>
        new Complex(left.Real + right.Real, left.Imaginary + right.Imaginary);

    public static Complex operator -(Complex left, Complex right) => left + -right;

    public static Complex operator *(Complex left, double right) =>
        new Complex(left.Real * right, left.Imaginary * right);

    public static Complex operator *(double left, Complex right) => right * left;

    public static Complex operator /(Complex left, double right) =>
        new Complex(left.Real / right, left.Imaginary / right);

    public static Complex operator *(Complex left, Complex right) => new Complex(
        left.Real * right.Real - left.Imaginary * right.Imaginary,
        left.Imaginary * right.Real + left.Real * right.Imaginary);

    // Smith's method: dividing through by the divisor's larger part keeps the squares from overflowing.
    public static Complex operator /(Complex left, Complex right)
    {
        Complex scaled = Math.Abs(right.Imaginary) < Math.Abs(right.Real)
            ? new Complex(1, -right.Imaginary / right.Real)
            : new Complex(right.Real / right.Imaginary, -1);
        return left * scaled / (right * scaled).Real;
    }

    public static Complex Add(Complex left, Complex right) => left + right;
    public static Complex Subtract(Complex left, Complex right) => left - right;
    public static Complex Multiply(Complex left, Complex right) => left * right;
    public static Complex Divide(Complex dividend, Complex divisor) => dividend / divisor;
    public static Complex Negate(Complex value) => -value;
    public static Complex Conjugate(Complex value) => new Complex(value.Real, -value.Imaginary);
    public static Complex Reciprocal(Complex value) => value == Zero ? Zero : One / value;
    public static double Abs(Complex value) => value.Magnitude;
    public static bool IsFinite(Complex value) => double.IsFinite(value.Real) && double.IsFinite(value.Imaginary);
    public static bool IsInfinity(Complex value) => double.IsInfinity(value.Real) || double.IsInfinity(value.Imaginary);
    public static bool IsNaN(Complex value) => !IsFinite(value) && !IsInfinity(value);

    public static Complex FromPolarCoordinates(double magnitude, double phase) =>
        new Complex(Math.Cos(phase), Math.Sin(phase)) * magnitude;

    public static Complex Exp(Complex value) => FromPolarCoordinates(Math.Exp(value.Real), value.Imaginary);
    public static Complex Log(Complex value) => new Complex(Math.Log(value.Magnitude), value.Phase);
    public static Complex Log(Complex value, double baseValue) => Log(value) / Log(baseValue);
    public static Complex Log10(Complex value) => Log(value) / Math.Log(10);
    public static Complex Tan(Complex value) => Sin(value) / Cos(value);
    public static Complex Sinh(Complex value) => -ImaginaryOne * Sin(ImaginaryOne * value);
    public static Complex Cosh(Complex value) => Cos(ImaginaryOne * value);
    public static Complex Tanh(Complex value) => Sinh(value) / Cosh(value);

    public static Complex Asin(Complex value) => -ImaginaryOne * Log(ImaginaryOne * value + Sqrt(One - value * value));

    public static Complex Acos(Complex value) => Math.PI / 2 - Asin(value);

    public static Complex Atan(Complex value) =>
        ImaginaryOne / 2 * (Log(One - ImaginaryOne * value) - Log(One + ImaginaryOne * value));

    public static Complex Sin(Complex value) =>
        new Complex(
            Math.Sin(value.Real) * Math.Cosh(value.Imaginary), Math.Cos(value.Real) * Math.Sinh(value.Imaginary));

    public static Complex Cos(Complex value) =>
        new Complex(
            Math.Cos(value.Real) * Math.Cosh(value.Imaginary), -Math.Sin(value.Real) * Math.Sinh(value.Imaginary));

    public static Complex Pow(Complex value, Complex power) =>
        power == Zero ? One : value == Zero ? Zero : FromPolarCoordinates(
        Math.Pow(value.Magnitude, power.Real) * Math.Exp(-power.Imaginary * value.Phase),
        power.Real * value.Phase + power.Imaginary * Math.Log(value.Magnitude));

    public static Complex Sqrt(Complex value)
    {
        double larger = Math.Sqrt((value.Magnitude + Math.Abs(value.Real)) / 2);
        double smaller = larger == 0 ? 0 : Math.Abs(value.Imaginary) / (2 * larger);
        double sign = value.Imaginary < 0 ? -1 : 1;
        return value.Real >= 0 ? new Complex(larger, sign * smaller) : new Complex(smaller, sign * larger);
    }

    public bool Equals(Complex value) => Real.Equals(value.Real) && Imaginary.Equals(value.Imaginary);

    public override bool Equals(object obj) => obj is Complex other && Equals(other);

    public override int GetHashCode() => HashCode.Combine(Real, Imaginary);

    public override string ToString() => ToString(null, null);

    public string ToString(string format) => ToString(format, null);

    public string ToString(IFormatProvider provider) => ToString(null, provider);

    public string ToString(string format, IFormatProvider provider) =>
        "<" + Real.ToString(format, provider) + "; " + Imaginary.ToString(format, provider) + ">";
}
