using System.Collections.Generic;
using System.Numerics;
using System.Runtime;

namespace System.Linq;

/// <summary>
/// One key of every item. Positions are sorted by one column at a time, and only ties go on to the next, so that no
/// comparison is a virtual call.
/// </summary>
internal abstract class KeyColumn
{
    public KeyColumn Next;

    /// <summary>Rising positions that include those of the first <paramref name="limit"/> items in order.</summary>
    public abstract Span<int> Candidates(int limit);

    /// <summary>Sorts rising positions by this column and the later ones; ties keep rising.</summary>
    public abstract void Sort(Span<int> positions);
}

internal sealed class KeyColumn<TKey>(TKey[] keys, IComparer<TKey> comparer, bool descending) : KeyColumn
{
    // The best few are kept by insertion, which is quadratic in their number.
    private const int MostSelected = 32;
    private const int FewestPacked = 24;
    private const ulong SignBit = 1UL << 63;

    private static bool IsText => typeof(TKey) == typeof(string);

    public override Span<int> Candidates(int limit)
    {
        var positions = new int[keys.Length];
        int worst = limit <= MostSelected && limit < keys.Length ? FindNthBest(limit) : -1;
        int count = 0;
        for (int i = 0; i < positions.Length; i++)
        {
            if (worst < 0 || i == worst || Compare(i, worst) <= 0)
            {
                positions[count++] = i;
            }
        }

        return new Span<int>(positions, 0, count);
    }

    public override void Sort(Span<int> positions)
    {
        bool isNumber = Intrinsic.IsIntegral<TKey>() || typeof(TKey) == typeof(double) || typeof(TKey) == typeof(float);
        if ((isNumber || IsText) && Ordering.IsDefault(comparer) && positions.Length >= FewestPacked)
        {
            SortPacked(positions);
        }
        else
        {
            SortByComparing(positions);
        }

        for (int start = 0, end = 1; Next != null && start < positions.Length; start = end++)
        {
            while (end < positions.Length && Compare(positions[start], positions[end]) == 0)
            {
                end++;
            }

            if (end - start > 1)
            {
                Next.Sort(positions[start..end]);
            }
        }
    }

    /// <summary>An unsigned number that is in the same order as a key, though different texts may tie.</summary>
    private static ulong Rank(TKey key)
    {
        if (IsText)
        {
            return RankOfText((string)(object)key);
        }

        if (Intrinsic.IsIntegral<TKey>())
        {
            return (ulong)Intrinsic.ToInt64(key) ^ (Intrinsic.IsSigned<TKey>() ? SignBit : 0);
        }

        // NaN comes first, and the two zeros tie.
        double value = typeof(TKey) == typeof(float) ? (float)(object)key : (double)(object)key;
        ulong magnitude = BitConverter.DoubleToUInt64Bits(value) & ~SignBit;
        return double.IsNaN(value) ? 0 : value < 0 ? SignBit - magnitude : SignBit + magnitude;
    }

    // A byte for each of the first characters. One that is too large for that ends the rank.
    private static ulong RankOfText(ReadOnlySpan<char> text)
    {
        ulong rank = 0;
        for (int i = 0; i < text.Length && i < sizeof(ulong) && (i == 0 || text[i - 1] < byte.MaxValue); i++)
        {
            rank |= (ulong)Math.Min((int)text[i], byte.MaxValue) << (56 - 8 * i);
        }

        return rank;
    }

    private void SortByComparing(Span<int> positions) =>
        Sorting.Run(positions, default(Span<Nothing>), new StableOrder(this));

    /// <summary>
    /// Puts each key above its position in one integer, so that sorting needs no indirection. Keys that are too far
    /// apart lose their low bits, and those that tie only for that reason are then compared.
    /// </summary>
    private void SortPacked(Span<int> positions)
    {
        var packed = new ulong[positions.Length];
        ulong least = ulong.MaxValue, greatest = 0;
        for (int i = 0; i < packed.Length; i++)
        {
            ulong rank = packed[i] = descending ? ~Rank(keys[positions[i]]) : Rank(keys[positions[i]]);
            (least, greatest) = (Math.Min(least, rank), Math.Max(greatest, rank));
        }

        int positionBits = BitOperations.Log2((uint)keys.Length) + 1;
        int lostBits = Math.Max(positionBits - BitOperations.LeadingZeroCount(greatest - least), 0);
        for (int i = 0; i < packed.Length; i++)
        {
            packed[i] = (packed[i] - least) >> lostBits << positionBits | (uint)positions[i];
        }

        Sorting.Sort(new Span<ulong>(packed), (IComparer<ulong>)null);
        for (int i = 0, start = 0; i < packed.Length; i++)
        {
            positions[i] = (int)(packed[i] & (1UL << positionBits) - 1);
            if ((IsText || lostBits > 0)
                && (i + 1 == packed.Length || (packed[i] ^ packed[i + 1]) >> positionBits != 0))
            {
                if (i > start)
                {
                    SortByComparing(positions[start..(i + 1)]);
                }

                start = i + 1;
            }
        }
    }

    private int FindNthBest(int n)
    {
        Span<int> best = stackalloc int[MostSelected + 1];
        for (int i = 0; i < keys.Length; i++)
        {
            int slot = Math.Min(i, n);
            for (; slot > 0 && Compare(i, best[slot - 1]) < 0; slot--)
            {
                best[slot] = best[slot - 1];
            }

            best[slot] = i;
        }

        return best[n - 1];
    }

    private int Compare(int left, int right)
    {
        TKey first = keys[descending ? right : left], second = keys[descending ? left : right];
        return comparer == null ? Ordering.Compare(first, second) : comparer.Compare(first, second);
    }

    private readonly struct StableOrder(KeyColumn<TKey> column) : Sorting.IOrder<int>
    {
        public bool IsBefore(int left, int right)
        {
            int order = left == right ? 0 : column.Compare(left, right);
            return order < 0 || (order == 0 && left < right);
        }

        public bool IsAfter(int left, int right) => IsBefore(right, left);
    }
}
