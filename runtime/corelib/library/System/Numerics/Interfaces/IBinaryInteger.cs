namespace System.Numerics;

/// <summary>An integer that is stored in base two.</summary>
public interface IBinaryInteger<TSelf> : IBinaryNumber<TSelf>, IShiftOperators<TSelf, int, TSelf>
    where TSelf : IBinaryInteger<TSelf>
{
    static virtual (TSelf Quotient, TSelf Remainder) DivRem(TSelf left, TSelf right) => (left / right, left % right);

    static abstract TSelf LeadingZeroCount(TSelf value);
    static abstract TSelf PopCount(TSelf value);
    static abstract TSelf TrailingZeroCount(TSelf value);

    static virtual TSelf RotateLeft(TSelf value, int rotateAmount)
    {
        int width = value.GetByteCount() * 8;
        int amount = (rotateAmount % width + width) % width;
        return amount == 0 ? value : (value << amount) | (value >>> (width - amount));
    }

    static virtual TSelf RotateRight(TSelf value, int rotateAmount) => TSelf.RotateLeft(value, -rotateAmount);

    int GetByteCount();

    int GetShortestBitLength() => (int)BigInteger.CreateChecked((TSelf)this).GetBitLength()
        + (TSelf.IsNegative((TSelf)this) ? 1 : 0);

    bool TryWriteLittleEndian(Span<byte> destination, out int bytesWritten)
    {
        bytesWritten = destination.Length >= GetByteCount() ? GetByteCount() : 0;
        for (int index = 0; index < bytesWritten; index++)
        {
            destination[index] = byte.CreateTruncating((TSelf)this >> 8 * index);
        }

        return bytesWritten > 0;
    }

    bool TryWriteBigEndian(Span<byte> destination, out int bytesWritten)
    {
        bool fits = TryWriteLittleEndian(destination, out bytesWritten);
        destination.Slice(0, bytesWritten).Reverse();
        return fits;
    }

    int WriteLittleEndian(Span<byte> destination) =>
        TryWriteLittleEndian(destination, out int count) ? count : throw Throw.TooShort();

    int WriteBigEndian(Span<byte> destination) =>
        TryWriteBigEndian(destination, out int count) ? count : throw Throw.TooShort();

    static virtual TSelf ReadLittleEndian(ReadOnlySpan<byte> source, bool isUnsigned) =>
        TSelf.CreateChecked(new BigInteger(source, isUnsigned));

    static virtual TSelf ReadBigEndian(ReadOnlySpan<byte> source, bool isUnsigned) =>
        TSelf.CreateChecked(new BigInteger(source, isUnsigned, isBigEndian: true));
}
