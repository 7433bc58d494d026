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
}
