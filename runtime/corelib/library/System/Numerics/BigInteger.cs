namespace System.Numerics;

/// <summary>An integer of any size up to 2^23 bits. The harder work on large ones is native.</summary>
public readonly partial struct BigInteger : IBinaryInteger<BigInteger>
{
    // A native cannot be interrupted, and the greatest common divisor takes quadratic time.
    private const int LongestNativeDivisor = 1 << 12;

    // With no words this is the value, and never long.MinValue; with them it is the sign.
    private readonly long small;

    // The magnitude from its low end, with no zero on top.
    private readonly ulong[] words;

    private BigInteger(long small, ulong[] words)
    {
        this.small = small;
        this.words = words;
    }

    public static BigInteger Zero => default;
    public static BigInteger One => 1;
    public static BigInteger MinusOne => -1;

    public int Sign => Math.Sign(small);
    public bool IsZero => small == 0;
    public bool IsOne => words == null && small == 1;
    public bool IsEven => (Word(0) & 1) == 0;
    public bool IsPowerOfTwo => small > 0 && TrailingZeroCount(this) == MagnitudeBits - 1;

    private int WordCount => words == null ? 1 : words.Length;

    private long MagnitudeBits => 64L * WordCount - BitOperations.LeadingZeroCount(Word(WordCount - 1));

    public long GetBitLength() => (small < 0 ? ~this : this).MagnitudeBits;

    public bool Equals(BigInteger other) => CompareTo(other) == 0;

    public bool Equals(long other) => CompareTo(other) == 0;

    public override int GetHashCode()
    {
        int hash = small.GetHashCode();
        for (int index = 0; words != null && index < words.Length; index++)
        {
            hash = HashCode.Combine(hash, words[index]);
        }

        return hash;
    }

    public int CompareTo(long other) => CompareTo(new BigInteger(other));

    public int CompareTo(BigInteger other)
    {
        if (words == null && other.words == null)
        {
            return small.CompareTo(other.small);
        }

        ulong room = 0, otherRoom = 0;
        return Sign != other.Sign
            ? Sign.CompareTo(other.Sign)
            : Sign * Magnitudes.Compare(Magnitude(ref room), other.Magnitude(ref otherRoom));
    }

    public static bool operator ==(BigInteger left, BigInteger right) => left.CompareTo(right) == 0;
    public static bool operator !=(BigInteger left, BigInteger right) => left.CompareTo(right) != 0;
    public static bool operator <(BigInteger left, BigInteger right) => left.CompareTo(right) < 0;
    public static bool operator <=(BigInteger left, BigInteger right) => left.CompareTo(right) <= 0;
    public static bool operator >(BigInteger left, BigInteger right) => left.CompareTo(right) > 0;
    public static bool operator >=(BigInteger left, BigInteger right) => left.CompareTo(right) >= 0;

    public static BigInteger operator +(BigInteger value) => value;
    public static BigInteger operator -(BigInteger value) => new BigInteger(-value.small, value.words);
    public static BigInteger operator ~(BigInteger value) => -value - One;
    public static BigInteger operator ++(BigInteger value) => value + One;
    public static BigInteger operator --(BigInteger value) => value - One;
    public static BigInteger operator -(BigInteger left, BigInteger right) => left + -right;

    public static BigInteger operator +(BigInteger left, BigInteger right) =>
        AreSmall(left, right) ? (Int128)left.small + right.small : Sum(left, right);

    public static BigInteger operator *(BigInteger left, BigInteger right) =>
        AreSmall(left, right) ? Math.BigMul(left.small, right.small) : Product(left, right);

    public static BigInteger operator /(BigInteger dividend, BigInteger divisor) =>
        AreSmall(dividend, divisor) ? dividend.small / divisor.small : Calculate(Operation.Divide, dividend, divisor);

    public static BigInteger operator %(BigInteger dividend, BigInteger divisor) =>
        AreSmall(dividend, divisor)
            ? dividend.small % divisor.small
            : Calculate(Operation.Remainder, dividend, divisor);

    public static BigInteger operator &(BigInteger left, BigInteger right) =>
        AreSmall(left, right) ? left.small & right.small : Calculate(Operation.And, left, right);

    public static BigInteger operator |(BigInteger left, BigInteger right) =>
        AreSmall(left, right) ? left.small | right.small : Calculate(Operation.Or, left, right);

    public static BigInteger operator ^(BigInteger left, BigInteger right) =>
        AreSmall(left, right) ? left.small ^ right.small : Calculate(Operation.Xor, left, right);

    public static BigInteger operator <<(BigInteger value, int shift) => Shift(value, shift);

    public static BigInteger operator >>(BigInteger value, int shift) => Shift(value, -(long)shift);

    public static BigInteger operator >>>(BigInteger value, int shiftAmount) =>
        (shiftAmount > 0 ? value.AsUnsigned() : value) >> shiftAmount;

    public static BigInteger Add(BigInteger left, BigInteger right) => left + right;
    public static BigInteger Subtract(BigInteger left, BigInteger right) => left - right;
    public static BigInteger Multiply(BigInteger left, BigInteger right) => left * right;
    public static BigInteger Divide(BigInteger dividend, BigInteger divisor) => dividend / divisor;
    public static BigInteger Remainder(BigInteger dividend, BigInteger divisor) => dividend % divisor;
    public static BigInteger Negate(BigInteger value) => -value;
    public static int Compare(BigInteger left, BigInteger right) => left.CompareTo(right);
    public static bool IsEvenInteger(BigInteger value) => value.IsEven;
    public static bool IsOddInteger(BigInteger value) => !value.IsEven;
    public static bool IsPow2(BigInteger value) => value.IsPowerOfTwo;

    public static BigInteger DivRem(BigInteger dividend, BigInteger divisor, out BigInteger remainder)
    {
        BigInteger quotient = dividend / divisor;
        remainder = dividend - quotient * divisor;
        return quotient;
    }

    public static (BigInteger Quotient, BigInteger Remainder) DivRem(BigInteger left, BigInteger right) =>
        (DivRem(left, right, out BigInteger remainder), remainder);

    public static BigInteger Pow(BigInteger value, int exponent)
    {
        Throw.IfNegative(exponent, "exponent");
        BigInteger result = One;
        for (int bit = BitOperations.Log2((uint)exponent); bit >= 0; bit--)
        {
            result *= result;
            result = (exponent >> bit & 1) != 0 ? result * value : result;
        }

        return result;
    }

    public static BigInteger ModPow(BigInteger value, BigInteger exponent, BigInteger modulus)
    {
        Throw.IfNegative(exponent.Sign, "exponent");
        BigInteger result = One % modulus;
        value %= modulus;
        for (int bit = (int)exponent.MagnitudeBits - 1; bit >= 0; bit--)
        {
            result = result * result % modulus;
            result = (exponent.Word(bit / 64) >> bit & 1) != 0 ? result * value % modulus : result;
        }

        return result;
    }

    public static BigInteger GreatestCommonDivisor(BigInteger left, BigInteger right)
    {
        while (!right.IsZero && (right.words == null || right.words.Length > LongestNativeDivisor))
        {
            (left, right) = (right, left % right);
        }

        return right.IsZero ? Abs(left) : Calculate(Operation.CommonDivisor, left % right, right);
    }

    public static double Log(BigInteger value) => Log(value, Math.E);

    public static double Log10(BigInteger value) => Log(value, 10);

    public static double Log(BigInteger value, double baseValue)
    {
        int dropped = (int)Math.Max(value.MagnitudeBits - 64, 0);
        double top = value.small < 0 ? double.NaN : (ulong)(value >> dropped);
        return Math.Log(top, baseValue) + (dropped == 0 ? 0 : dropped / Math.Log(baseValue, 2));
    }

    public static BigInteger Log2(BigInteger value)
    {
        Throw.IfNegative(value.Sign, "value");
        return Math.Max(value.MagnitudeBits - 1, 0);
    }

    public static BigInteger TrailingZeroCount(BigInteger value)
    {
        int index = 0;
        while (index < value.WordCount - 1 && value.Word(index) == 0)
        {
            index++;
        }

        return value.IsZero ? 32 : 64L * index + BitOperations.TrailingZeroCount(value.Word(index));
    }

    public static BigInteger LeadingZeroCount(BigInteger value) =>
        value.small < 0 ? 0 : value.Width - value.MagnitudeBits;

    public static BigInteger PopCount(BigInteger value)
    {
        value = value.AsUnsigned();
        long count = 0;
        for (int index = 0; index < value.WordCount; index++)
        {
            count += BitOperations.PopCount(value.Word(index));
        }

        return count;
    }

    // Operations that need a fixed width take the value to fill a whole number of 32-bit words.
    private int Width => (int)Math.Max((MagnitudeBits + 31) / 32 * 32, 32);

    private BigInteger AsUnsigned() => small < 0 ? this + (One << Width) : this;

    private static bool AreSmall(BigInteger left, BigInteger right) => left.words == null && right.words == null;

    private ulong Word(int index) =>
        words == null ? (index == 0 ? (ulong)Math.Abs(small) : 0) : index < words.Length ? words[index] : 0;

    private ReadOnlySpan<ulong> Magnitude(ref ulong room)
    {
        room = Word(0);
        return words == null ? new ReadOnlySpan<ulong>(in room) : words;
    }

    private static BigInteger FromMagnitude(bool isNegative, ulong[] words) =>
        words.Length == 0 ? default
        : words.Length > MostBytes / sizeof(ulong) ? throw TooLarge()
        : words.Length == 1 && words[0] <= long.MaxValue
            ? new BigInteger(isNegative ? -(long)words[0] : (long)words[0], null)
        : new BigInteger(isNegative ? -1 : 1, words);
}
