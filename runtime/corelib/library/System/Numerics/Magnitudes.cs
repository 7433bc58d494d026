using System.Runtime;

namespace System.Numerics;

/// <summary>
/// The arithmetic of <see cref="BigInteger"/> that takes less time than copying its operands for a native would. A
/// magnitude starts from its low end, and has no zero on top unless that is its only word.
/// </summary>
internal static class Magnitudes
{
    /// <summary>If both factors are longer, the native's faster methods pay.</summary>
    public const int LongestPlainFactor = 8;

    public static int Compare(ReadOnlySpan<ulong> left, ReadOnlySpan<ulong> right)
    {
        if (left.Length != right.Length)
        {
            return left.Length.CompareTo(right.Length);
        }

        int index = left.Length - 1;
        while (index > 0 && left[index] == right[index])
        {
            index--;
        }

        return left[index].CompareTo(right[index]);
    }

    public static ulong[] Add(ReadOnlySpan<ulong> longer, ReadOnlySpan<ulong> shorter)
    {
        var sum = new ulong[longer.Length];
        ulong carry = 0;
        for (int index = 0; index < shorter.Length; index++)
        {
            ulong plain = longer[index] + shorter[index];
            ulong word = sum[index] = plain + carry;
            carry = IsBelow(plain, shorter[index]) | IsBelow(word, plain);
        }

        for (int index = shorter.Length; index < longer.Length; index++)
        {
            carry = IsBelow(sum[index] = longer[index] + carry, carry);
        }

        return carry == 0 ? sum : [.. sum.AsSpan(), carry];
    }

    public static ulong[] Subtract(ReadOnlySpan<ulong> greater, ReadOnlySpan<ulong> lesser)
    {
        var difference = new ulong[greater.Length];
        ulong borrow = 0;
        for (int index = 0; index < greater.Length; index++)
        {
            ulong taken = index < lesser.Length ? lesser[index] : 0;
            ulong plain = greater[index] - taken;
            difference[index] = plain - borrow;
            borrow = IsBelow(greater[index], taken) | IsBelow(plain, borrow);
        }

        return Trimmed(difference);
    }

    public static ulong[] Multiply(ReadOnlySpan<ulong> longer, ReadOnlySpan<ulong> shorter)
    {
        bool fillsTop = Intrinsic.LeadingZeroCount(longer[^1]) + Intrinsic.LeadingZeroCount(shorter[^1]) < 64;
        var product = new ulong[longer.Length + shorter.Length - (fillsTop ? 0 : 1)];
        for (int row = 0; row < shorter.Length; row++)
        {
            ulong carry = AddProduct(product.AsSpan(row, longer.Length), longer, shorter[row]);
            if (carry != 0)
            {
                product[row + longer.Length] = carry;
            }
        }

        return Trimmed(product);
    }

    /// <summary>Drops the zeros from the top.</summary>
    public static ulong[] Trimmed(ulong[] words) => words is [] or [.., not 0]
        ? words
        : words.AsSpan(0, words.AsSpan().LastIndexOfAnyExcept(0UL) + 1).ToArray();

    private static ulong AddProduct(Span<ulong> sum, ReadOnlySpan<ulong> words, ulong factor)
    {
        ulong carry = 0;
        for (int index = 0; index < words.Length; index++)
        {
            ulong low = words[index] * factor + sum[index];
            ulong high = Intrinsic.MultiplyHigh(words[index], factor) + IsBelow(low, sum[index]);
            carry = high + IsBelow(sum[index] = low + carry, low);
        }

        return carry;
    }

    // A carry is a coin toss, so it must not be a branch.
    private static ulong IsBelow(ulong left, ulong right) => Intrinsic.BitCast<bool, byte>(left < right);
}
