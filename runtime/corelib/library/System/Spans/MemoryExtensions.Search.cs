using System.Collections.Generic;
using System.Runtime;

namespace System;

// Searching and comparing spans. Integers go a vector at a time.
public static partial class MemoryExtensions
{
    // Past this many bytes, the wider vectors of a native make up for the cost of calling it.
    private const int ShortRun = 256;

    // Trying a pattern at each place is quadratic, so longer ones go to a native that takes linear time.
    private const int ShortPattern = 32;

    public static bool Contains<T>(this ReadOnlySpan<T> span, T value) => span.IndexOf(value) >= 0;

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value)
    {
        if (VectorSpans.Suits<T>(span.Length))
        {
            return span.Length <= ShortRun / Intrinsic.SizeOf<T>()
                ? VectorSpans.IndexOf(span, value)
                : IndexInLongRun(span, value);
        }

        for (int index = 0; index < span.Length; index++)
        {
            if (Equality.AreEqual(span[index], value))
            {
                return index;
            }
        }

        return -1;
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value)
    {
        if (VectorSpans.Suits<T>(span.Length))
        {
            return VectorSpans.LastIndexOf(span, value);
        }

        int index = span.Length - 1;
        while (index >= 0 && !Equality.AreEqual(span[index], value))
        {
            index--;
        }

        return index;
    }

    public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        if (value.Length <= 1)
        {
            return value.IsEmpty ? 0 : span.IndexOf(value[0]);
        }

        if (typeof(T) == typeof(char) && value.Length > ShortPattern)
        {
            return FindLongText(Reinterpret<T, char>(span), Reinterpret<T, char>(value));
        }

        if (VectorSpans.Suits<T>(span.Length - value.Length + 1))
        {
            return VectorSpans.IndexOf(span, value);
        }

        for (int index = 0; index <= span.Length - value.Length; index++)
        {
            if (Equality.AreEqual(span[index], value[0]) && span.Slice(index).StartsWith(value))
            {
                return index;
            }
        }

        return -1;
    }

    public static int LastIndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
    {
        int index = value.IsEmpty ? span.Length : Math.Max(span.Length - value.Length + 1, 0);
        while (!value.IsEmpty && (index = span.Slice(0, index).LastIndexOf(value[0])) >= 0
            && !span.Slice(index).StartsWith(value))
        {
        }

        return index;
    }

    public static int Count<T>(this ReadOnlySpan<T> span, T value) where T : IEquatable<T>
    {
        if (VectorSpans.Suits<T>(span.Length))
        {
            return VectorSpans.Count(span, value);
        }

        int count = 0;
        for (int index = 0; index < span.Length; index++)
        {
            count += Equality.AreEqual(span[index], value) ? 1 : 0;
        }

        return count;
    }

    public static int Count<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) where T : IEquatable<T>
    {
        if (value.Length == 1)
        {
            return span.Count(value[0]);
        }

        int count = 0;
        for (int index; !value.IsEmpty && (index = span.IndexOf(value)) >= 0; count++)
        {
            span = span.Slice(index + value.Length);
        }

        return count;
    }

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value) =>
        !span.IsEmpty && Equality.AreEqual(span[0], value);

    public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value) =>
        !span.IsEmpty && Equality.AreEqual(span[span.Length - 1], value);

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) =>
        value.Length <= span.Length && span.Slice(0, value.Length).SequenceEqual(value);

    public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) =>
        value.Length <= span.Length && span.Slice(span.Length - value.Length).SequenceEqual(value);

    public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
    {
        if (span.Length != other.Length)
        {
            return false;
        }

        if (!Intrinsic.IsIntegral<T>())
        {
            return span.CommonPrefixLength(other) == span.Length;
        }

        ref byte left = ref Intrinsic.AsRef<T, byte>(ref span.first);
        ref byte right = ref Intrinsic.AsRef<T, byte>(ref other.first);
        nint bytes = (nint)span.Length * Intrinsic.SizeOf<T>();
        return bytes < Lanes.Size ? Bulk.AreFewEqual(ref left, ref right, bytes)
            : bytes <= ShortRun ? VectorSpans.Mismatch(span, other) == span.Length
            : SameBytes(ref left, ref right, bytes);
    }

    public static int CommonPrefixLength<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
    {
        int common = Math.Min(span.Length, other.Length);
        if (VectorSpans.Suits<T>(common))
        {
            return VectorSpans.Mismatch(span.Slice(0, common), other);
        }

        int count = 0;
        while (count < common && Equality.AreEqual(span[count], other[count]))
        {
            count++;
        }

        return count;
    }

    public static int SequenceCompareTo<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
    {
        int start = Intrinsic.IsIntegral<T>() ? span.CommonPrefixLength(other) : 0;
        for (int index = start; index < span.Length && index < other.Length; index++)
        {
            int order = Ordering.Compare(span[index], other[index]);
            if (order != 0)
            {
                return order;
            }
        }

        return span.Length - other.Length;
    }

    // The match is often near, as when a long text is split into words.
    private static int IndexInLongRun<T>(ReadOnlySpan<T> span, T value)
    {
        int near = typeof(T) == typeof(char) || typeof(T) == typeof(byte) ? 64 : span.Length;
        int index = VectorSpans.IndexOf(span.Slice(0, near), value);
        if (index >= 0 || near == span.Length)
        {
            return index;
        }

        return typeof(T) == typeof(char)
            ? FindChar(Reinterpret<T, char>(span), (char)Intrinsic.ToInt64(value))
            : FindByte(Reinterpret<T, byte>(span), (byte)Intrinsic.ToInt64(value));
    }

    private static extern int FindChar(ReadOnlySpan<char> text, char value);

    private static extern int FindLongText(ReadOnlySpan<char> text, ReadOnlySpan<char> value);

    private static extern bool SameBytes(ref byte left, ref byte right, nint count);

    private static extern int FindByte(ReadOnlySpan<byte> bytes, byte value);
}
