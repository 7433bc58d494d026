using System.Collections.Generic;
using System.Runtime;

namespace System;

/// <summary>Chooses how to sort or search, so that each kind of order gets code of its own.</summary>
internal static class Sorting
{
    // A native cannot be interrupted, and sorts a copy; longer runs are left to the managed sort.
    private const int LongestNativeRun = 1 << 22;
    private const int ShortestNativeRun = 12;
    private const int ShortestRankedRun = 200;

    public static void Sort<T>(Span<T> keys, Comparison<T> comparison) =>
        Run(keys, default(Span<Nothing>), new DelegateOrder<T>(Throw.IfNull(comparison, "comparison")));

    public static void Sort<T>(Span<T> keys, IComparer<T> comparer)
    {
        if (Intrinsic.IsIntegral<T>() && comparer == null && keys.Length <= ShortestNativeRun)
        {
            new IntroSort<T, Nothing, NaturalOrder<T>>(keys, default, default).SortByInsertion(0, keys.Length);
            return;
        }

        if (typeof(T) == typeof(string) && keys.Length is > ShortestRankedRun and <= LongestNativeRun
            && Ordering.IsDefault(comparer))
        {
            SortByRank(keys);
            return;
        }

        // Equal integers cannot be told apart, so any algorithm gives the same result.
        bool isFloat = typeof(T) == typeof(double) || typeof(T) == typeof(float);
        if ((Intrinsic.IsIntegral<T>() || isFloat) && comparer == null && keys.Length <= LongestNativeRun)
        {
            int size = Intrinsic.SizeOf<T>();
            var bytes = new Span<byte>(ref Intrinsic.AsRef<T, byte>(ref keys.first), keys.Length * size);
            if (!isFloat)
            {
                SortIntegers(bytes, size, Intrinsic.IsSigned<T>());
                return;
            }

            if (TrySortFloats(bytes, size))
            {
                return;
            }
        }

        Choose(keys, default(Span<Nothing>), comparer);
    }

    public static void Sort<TKey, TItem>(Span<TKey> keys, Span<TItem> items, IComparer<TKey> comparer)
    {
        if (keys.Length != items.Length)
        {
            Throw.Argument("Length of items must be same as length of keys.");
        }

        Choose(keys, items, comparer);
    }

    /// <summary>The position of a value, or the complement of where it would go.</summary>
    public static int Search<T>(ReadOnlySpan<T> items, int index, int count, T value, IComparer<T> comparer)
    {
        Throw.IfNotRange(index, count, items.Length);
        try
        {
            return Bisect(items, index, count, value, comparer);
        }
        catch (Exception error)
        {
            throw Incomparable(error);
        }
    }

    // Equal strings differ only in their identity, so they too need not end up where .NET's algorithm puts them.
    private static void SortByRank<T>(Span<T> keys)
    {
        T[] unsorted = keys.ToArray();
        var column = new Linq.KeyColumn<T>(unsorted, null, false);
        Span<int> order = column.Candidates(keys.Length);
        column.Sort(order);
        for (int index = 0; index < keys.Length; index++)
        {
            keys[index] = unsorted[order[index]];
        }
    }

    private static InvalidOperationException Incomparable(Exception cause) =>
        new InvalidOperationException("Failed to compare two elements in the array.", cause);

    private static int Bisect<T>(ReadOnlySpan<T> items, int index, int count, T value, IComparer<T> comparer)
    {
        int low = index;
        for (int high = index + count - 1; low <= high;)
        {
            int middle = (low + high) >>> 1;
            int order = comparer == null
                ? Ordering.Compare(items[middle], value)
                : comparer.Compare(items[middle], value);
            if (order == 0)
            {
                return middle;
            }

            low = order < 0 ? middle + 1 : low;
            high = order < 0 ? high : middle - 1;
        }

        return ~low;
    }

    private static void Choose<TKey, TItem>(Span<TKey> keys, Span<TItem> items, IComparer<TKey> comparer)
    {
        if (Ordering.IsDefault(comparer))
        {
            Run(keys, items, default(NaturalOrder<TKey>));
        }
        else
        {
            Run(keys, items, new ComparerOrder<TKey>(comparer));
        }
    }

    public static void Run<TKey, TItem, TOrder>(Span<TKey> keys, Span<TItem> items, TOrder order)
        where TOrder : struct, IOrder<TKey>
    {
        try
        {
            new IntroSort<TKey, TItem, TOrder>(keys, items, order).Sort();
        }
        catch (IndexOutOfRangeException)
        {
            Throw.Argument("Unable to sort because the IComparer.Compare() method returns inconsistent results.");
        }
        catch (Exception error)
        {
            throw Incomparable(error);
        }
    }

    private static extern void SortIntegers(Span<byte> bytes, int size, bool isSigned);

    /// <summary>Does nothing if there is a NaN or a negative zero, whose place among its equals would show.</summary>
    private static extern bool TrySortFloats(Span<byte> bytes, int size);

    public interface IOrder<T>
    {
        bool IsBefore(T left, T right);

        bool IsAfter(T left, T right);
    }

    private readonly struct NaturalOrder<T> : IOrder<T>
    {
        public bool IsBefore(T left, T right) => Ordering.IsLess(left, right);

        public bool IsAfter(T left, T right) =>
            Intrinsic.IsIntegral<T>() ? Ordering.IsLess(right, left) : Ordering.Compare(left, right) > 0;
    }

    private readonly struct ComparerOrder<T> : IOrder<T>
    {
        private readonly IComparer<T> comparer;

        public ComparerOrder(IComparer<T> comparer) => this.comparer = comparer;

        public bool IsBefore(T left, T right) => comparer.Compare(left, right) < 0;

        public bool IsAfter(T left, T right) => comparer.Compare(left, right) > 0;
    }

    private readonly struct DelegateOrder<T> : IOrder<T>
    {
        private readonly Comparison<T> comparison;

        public DelegateOrder(Comparison<T> comparison) => this.comparison = comparison;

        public bool IsBefore(T left, T right) => comparison(left, right) < 0;

        public bool IsAfter(T left, T right) => comparison(left, right) > 0;
    }
}
