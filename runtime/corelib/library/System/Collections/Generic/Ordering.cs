using System.Runtime;
using System.Runtime.CompilerServices;

namespace System.Collections.Generic;

/// <summary>
/// The default order, with no comparer object in the way. The tests on types fold away when compiled.
/// </summary>
internal static class Ordering
{
    /// <summary>Whether a comparer is known to give this order.</summary>
    public static bool IsDefault<T>(IComparer<T> comparer) =>
        comparer == null || (typeof(T) == typeof(string) && (object)comparer == StringComparer.Ordinal);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Compare<T>(T left, T right)
    {
        if (Intrinsic.IsEnum<T>())
        {
            return IsLess(left, right) ? -1 : IsLess(right, left) ? 1 : 0;
        }

        if (left == null || right == null)
        {
            return left != null ? 1 : right != null ? -1 : 0;
        }

        return Intrinsic.IsAssignable<T, IComparable<T>>()
            ? Intrinsic.CallComparable(ref left, right)
            : Comparer.Default.Compare(left, right);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsLess<T>(T left, T right)
    {
        if (!Intrinsic.IsIntegral<T>())
        {
            return Compare(left, right) < 0;
        }

        return Intrinsic.IsSigned<T>()
            ? Intrinsic.ToInt64(left) < Intrinsic.ToInt64(right)
            : (ulong)Intrinsic.ToInt64(left) < (ulong)Intrinsic.ToInt64(right);
    }
}
