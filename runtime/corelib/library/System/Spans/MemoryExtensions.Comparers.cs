using System.Collections.Generic;

namespace System;

// Searching and comparing spans with an equality of the caller's. Null stands for the default one.
public static partial class MemoryExtensions
{
    public static bool Contains<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer) =>
        span.IndexOf(value, comparer) >= 0;

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer)
    {
        for (int index = 0; comparer != null && index < span.Length; index++)
        {
            if (comparer.Equals(span[index], value))
            {
                return index;
            }
        }

        return comparer == null ? span.IndexOf(value) : -1;
    }

    public static bool SequenceEqual<T>(
        this ReadOnlySpan<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer) =>
        span.Length == other.Length && span.CommonPrefixLength(other, comparer) == span.Length;

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value, IEqualityComparer<T> comparer) =>
        span.CommonPrefixLength(value, comparer) == value.Length;

    public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value, IEqualityComparer<T> comparer) =>
        value.Length <= span.Length && span.Slice(span.Length - value.Length).SequenceEqual(value, comparer);

    public static int CommonPrefixLength<T>(
        this ReadOnlySpan<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer)
    {
        int count = comparer == null ? span.CommonPrefixLength(other) : 0;
        while (count < Math.Min(span.Length, other.Length) && comparer?.Equals(span[count], other[count]) == true)
        {
            count++;
        }

        return count;
    }
}
