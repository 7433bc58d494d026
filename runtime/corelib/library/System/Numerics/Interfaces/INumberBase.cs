using System.Globalization;

namespace System.Numerics;

/// <summary>What every number has. The default members describe a finite, real number.</summary>
public interface INumberBase<TSelf>
    : IAdditionOperators<TSelf, TSelf, TSelf>, ISubtractionOperators<TSelf, TSelf, TSelf>,
      IMultiplyOperators<TSelf, TSelf, TSelf>, IDivisionOperators<TSelf, TSelf, TSelf>,
      IAdditiveIdentity<TSelf, TSelf>, IMultiplicativeIdentity<TSelf, TSelf>,
      IIncrementOperators<TSelf>, IDecrementOperators<TSelf>,
      IUnaryPlusOperators<TSelf, TSelf>, IUnaryNegationOperators<TSelf, TSelf>,
      IEquatable<TSelf>, IEqualityOperators<TSelf, TSelf, bool>, ISpanFormattable, ISpanParsable<TSelf>
    where TSelf : INumberBase<TSelf>
{
    static abstract TSelf One { get; }
    static abstract TSelf Zero { get; }
    static virtual int Radix => 2;

    static abstract TSelf Abs(TSelf value);
    static abstract TSelf MaxMagnitude(TSelf x, TSelf y);
    static abstract TSelf MinMagnitude(TSelf x, TSelf y);

    static virtual TSelf MaxMagnitudeNumber(TSelf x, TSelf y) =>
        TSelf.IsNaN(y) ? x : TSelf.IsNaN(x) ? y : TSelf.MaxMagnitude(x, y);

    static virtual TSelf MinMagnitudeNumber(TSelf x, TSelf y) =>
        TSelf.IsNaN(y) ? x : TSelf.IsNaN(x) ? y : TSelf.MinMagnitude(x, y);

    static virtual TSelf MultiplyAddEstimate(TSelf left, TSelf right, TSelf addend) => left * right + addend;

    static abstract bool IsEvenInteger(TSelf value);
    static abstract bool IsOddInteger(TSelf value);
    static abstract bool IsNegative(TSelf value);
    static abstract bool IsPositive(TSelf value);
    static virtual bool IsCanonical(TSelf value) => true;
    static virtual bool IsComplexNumber(TSelf value) => false;
    static virtual bool IsFinite(TSelf value) => true;
    static virtual bool IsImaginaryNumber(TSelf value) => false;
    static virtual bool IsInfinity(TSelf value) => false;
    static virtual bool IsInteger(TSelf value) => true;
    static virtual bool IsNaN(TSelf value) => false;
    static virtual bool IsNegativeInfinity(TSelf value) => false;
    static virtual bool IsNormal(TSelf value) => value != TSelf.Zero;
    static virtual bool IsPositiveInfinity(TSelf value) => false;
    static virtual bool IsRealNumber(TSelf value) => true;
    static virtual bool IsSubnormal(TSelf value) => false;
    static virtual bool IsZero(TSelf value) => value == TSelf.Zero;

    static abstract TSelf Parse(string s, NumberStyles style, IFormatProvider provider);
    static abstract TSelf Parse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider);
    static abstract bool TryParse(string s, NumberStyles style, IFormatProvider provider, out TSelf result);
    static abstract bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out TSelf result);

    static virtual TSelf CreateChecked<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        Create(value, OutOfRange.Throw);

    static virtual TSelf CreateSaturating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        Create(value, OutOfRange.Saturate);

    static virtual TSelf CreateTruncating<TOther>(TOther value) where TOther : INumberBase<TOther> =>
        Create(value, OutOfRange.Truncate);

    protected static virtual bool TryConvertFromChecked<TOther>(TOther value, out TSelf result)
        where TOther : INumberBase<TOther> => NumberConversion.TryConvert(value, OutOfRange.Throw, out result);

    protected static virtual bool TryConvertFromSaturating<TOther>(TOther value, out TSelf result)
        where TOther : INumberBase<TOther> => NumberConversion.TryConvert(value, OutOfRange.Saturate, out result);

    protected static virtual bool TryConvertFromTruncating<TOther>(TOther value, out TSelf result)
        where TOther : INumberBase<TOther> => NumberConversion.TryConvert(value, OutOfRange.Truncate, out result);

    protected static virtual bool TryConvertToChecked<TOther>(TSelf value, out TOther result)
        where TOther : INumberBase<TOther> => NumberConversion.TryConvert(value, OutOfRange.Throw, out result);

    protected static virtual bool TryConvertToSaturating<TOther>(TSelf value, out TOther result)
        where TOther : INumberBase<TOther> => NumberConversion.TryConvert(value, OutOfRange.Saturate, out result);

    protected static virtual bool TryConvertToTruncating<TOther>(TSelf value, out TOther result)
        where TOther : INumberBase<TOther> => NumberConversion.TryConvert(value, OutOfRange.Truncate, out result);

    /// <summary>Asks each of the two types in turn to do a conversion.</summary>
    internal static TSelf Create<TOther>(TOther value, OutOfRange mode) where TOther : INumberBase<TOther>
    {
        if (typeof(TOther) == typeof(TSelf))
        {
            return (TSelf)(object)value;
        }

        TSelf result;
        bool converted = mode == OutOfRange.Throw
            ? TSelf.TryConvertFromChecked(value, out result) || TOther.TryConvertToChecked(value, out result)
            : mode == OutOfRange.Saturate
            ? TSelf.TryConvertFromSaturating(value, out result) || TOther.TryConvertToSaturating(value, out result)
            : TSelf.TryConvertFromTruncating(value, out result) || TOther.TryConvertToTruncating(value, out result);
        return converted ? result : throw new NotSupportedException();
    }
}
