using System.Runtime;
using System.Runtime.CompilerServices;

namespace System.Collections.Generic;

/// <summary>
/// The default equality, with no comparer object in the way. The tests on types fold away when compiled.
/// </summary>
internal static class Equality
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool AreEqual<T>(T left, T right)
    {
        if (Intrinsic.IsIntegral<T>())
        {
            return Intrinsic.ToInt64(left) == Intrinsic.ToInt64(right);
        }

        if (typeof(T) == typeof(string))
        {
            return (string)(object)left == (string)(object)right;
        }

        if (left == null || right == null)
        {
            return left == null && right == null;
        }

        return Intrinsic.IsAssignable<T, IEquatable<T>>()
            ? Intrinsic.CallEquatable(ref left, right)
            : left.Equals(right);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Hash<T>(T value)
    {
        if (Intrinsic.IsEnum<T>())
        {
            return Intrinsic.SizeOf<T>() == 8 ? Intrinsic.ToInt64(value).GetHashCode() : (int)Intrinsic.ToInt64(value);
        }

        return value == null ? 0 : value.GetHashCode();
    }
}
