namespace System.Numerics;

// The operations on numbers that do not both fit a long.
public readonly partial struct BigInteger
{
    private enum Operation
    {
        Multiply = 1,
        Divide,
        Remainder,
        And,
        Or,
        Xor,
        Shift,
        CommonDivisor,
    }

    private static BigInteger Sum(BigInteger left, BigInteger right)
    {
        ulong leftRoom = 0, rightRoom = 0;
        ReadOnlySpan<ulong> first = left.Magnitude(ref leftRoom), second = right.Magnitude(ref rightRoom);
        bool isLeftGreater = Magnitudes.Compare(first, second) >= 0;
        ReadOnlySpan<ulong> greater = isLeftGreater ? first : second, lesser = isLeftGreater ? second : first;
        return FromMagnitude(
            (isLeftGreater ? left : right).small < 0,
            (left.small ^ right.small) < 0 ? Magnitudes.Subtract(greater, lesser) : Magnitudes.Add(greater, lesser));
    }

    private static BigInteger Product(BigInteger left, BigInteger right)
    {
        var (longer, shorter) = left.WordCount >= right.WordCount ? (left, right) : (right, left);
        if (shorter.WordCount > Magnitudes.LongestPlainFactor)
        {
            return Calculate(Operation.Multiply, left, right);
        }

        ulong room = 0, otherRoom = 0;
        ulong[] product = Magnitudes.Multiply(longer.Magnitude(ref room), shorter.Magnitude(ref otherRoom));
        return FromMagnitude((left.small ^ right.small) < 0, product);
    }

    private static BigInteger Shift(BigInteger value, long left) =>
        value.words != null || left >= 64 ? Calculate(Operation.Shift, value, left)
        : left >= 0 ? (Int128)value.small << (int)left
        : (Int128)(value.small >> (int)Math.Min(-left, 63));

    private static BigInteger Calculate(Operation operation, BigInteger left, BigInteger right)
    {
        if (right.IsZero && (operation == Operation.Divide || operation == Operation.Remainder))
        {
            Runtime.Faults.DivideByZero();
        }

        ulong leftRoom = 0;
        ulong rightRoom = 0;
        ulong[] result = Combine(
            (int)operation, left.Magnitude(ref leftRoom), left.Sign, right.Magnitude(ref rightRoom), right.Sign,
            out int sign);
        return FromMagnitude(sign < 0, result ?? throw TooLarge());
    }

    private static OverflowException TooLarge() => new OverflowException("A BigInteger can have at most 8388608 bits.");

    private static extern ulong[] Combine(
        int operation, ReadOnlySpan<ulong> left, int leftSign, ReadOnlySpan<ulong> right, int rightSign, out int sign);
}
