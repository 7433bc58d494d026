using System.Collections.Generic;
using System.Runtime;

namespace System;

/// <summary>Makes spans, and rearranges their elements.</summary>
public static partial class MemoryExtensions
{
    public static Span<T> AsSpan<T>(this T[] array) => new Span<T>(array);
    public static Span<T> AsSpan<T>(this T[] array, int start) => new Span<T>(array).Slice(start);
    public static Span<T> AsSpan<T>(this T[] array, int start, int length) => new Span<T>(array).Slice(start, length);
    public static Span<T> AsSpan<T>(this T[] array, Index startIndex) => array.AsSpan()[Range.StartAt(startIndex)];
    public static Span<T> AsSpan<T>(this T[] array, Range range) => array.AsSpan()[range];
    public static Span<T> AsSpan<T>(this ArraySegment<T> segment) => segment;

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start) => segment.Slice(start);

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start, int length) =>
        segment.Slice(start, length);

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, Index startIndex) => segment.AsSpan()[startIndex..];

    public static Span<T> AsSpan<T>(this ArraySegment<T> segment, Range range) => segment.AsSpan()[range];

    public static ReadOnlySpan<char> AsSpan(this string text) =>
        text == null ? default : new ReadOnlySpan<char>(ref Intrinsic.StringData(text), text.Length);

    public static ReadOnlySpan<char> AsSpan(this string text, int start) => text.AsSpan().Slice(start);

    public static ReadOnlySpan<char> AsSpan(this string text, int start, int length) =>
        text.AsSpan().Slice(start, length);

    public static ReadOnlySpan<char> AsSpan(this string text, Index startIndex) =>
        text.AsSpan()[Range.StartAt(startIndex)];

    public static ReadOnlySpan<char> AsSpan(this string text, Range range) => text.AsSpan()[range];

    public static Memory<T> AsMemory<T>(this T[] array) => new Memory<T>(array);
    public static Memory<T> AsMemory<T>(this T[] array, int start) => new Memory<T>(array).Slice(start);
    public static Memory<T> AsMemory<T>(this T[] array, int start, int length) => new Memory<T>(array, start, length);
    public static Memory<T> AsMemory<T>(this T[] array, Range range) => array.AsMemory()[range];
    public static Memory<T> AsMemory<T>(this T[] array, Index startIndex) => array.AsMemory()[startIndex..];
    public static Memory<T> AsMemory<T>(this ArraySegment<T> segment) => segment;

    public static ReadOnlyMemory<char> AsMemory(this string text) =>
        new ReadOnlyMemory<char>(text, 0, text.AsSpan().Length);

    public static ReadOnlyMemory<char> AsMemory(this string text, int start) => text.AsMemory().Slice(start);

    public static ReadOnlyMemory<char> AsMemory(this string text, int start, int length) =>
        text.AsMemory().Slice(start, length);

    public static ReadOnlyMemory<char> AsMemory(this string text, Range range) => text.AsMemory()[range];

    public static void CopyTo<T>(this T[] source, Span<T> destination) =>
        new ReadOnlySpan<T>(source).CopyTo(destination);

    public static void CopyTo<T>(this T[] source, Memory<T> destination) =>
        new ReadOnlySpan<T>(source).CopyTo(destination.Span);

    public static bool Overlaps<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
    {
        long distance = Intrinsic.ByteOffset(in span.first, in other.first);
        long size = Intrinsic.SizeOf<T>();
        return !span.IsEmpty && !other.IsEmpty && distance < span.Length * size && -distance < other.Length * size;
    }

    public static void Reverse<T>(this Span<T> span)
    {
        int done = VectorSpans.Suits<T>(span.Length / 2) ? VectorSpans.ReverseEnds(span) : 0;
        for (int left = done, right = span.Length - 1 - done; left < right; left++, right--)
        {
            T held = span[left];
            span[left] = span[right];
            span[right] = held;
        }
    }

    public static void Replace<T>(this Span<T> span, T oldValue, T newValue)
    {
        if (VectorSpans.Suits<T>(span.Length))
        {
            VectorSpans.Replace(span, oldValue, newValue);
            return;
        }

        for (int index = 0; index < span.Length; index++)
        {
            if (Equality.AreEqual(span[index], oldValue))
            {
                span[index] = newValue;
            }
        }
    }

    public static void Replace<T>(this ReadOnlySpan<T> source, Span<T> destination, T oldValue, T newValue)
    {
        source.CopyTo(destination);
        destination.Slice(0, source.Length).Replace(oldValue, newValue);
    }

    public static void Sort<T>(this Span<T> span) => Sorting.Sort(span, (IComparer<T>)null);

    public static void Sort<T>(this Span<T> span, Comparison<T> comparison) => Sorting.Sort(span, comparison);

    public static void Sort<T, TComparer>(this Span<T> span, TComparer comparer) where TComparer : IComparer<T> =>
        Sorting.Sort(span, (IComparer<T>)comparer);

    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items) => Sorting.Sort(keys, items, null);

    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items, Comparison<TKey> comparison) =>
        Sorting.Sort(keys, items, Comparer<TKey>.Create(comparison));

    public static void Sort<TKey, TValue, TComparer>(this Span<TKey> keys, Span<TValue> items, TComparer comparer)
        where TComparer : IComparer<TKey> => Sorting.Sort(keys, items, comparer);

    public static int BinarySearch<T>(this ReadOnlySpan<T> span, T value) =>
        Sorting.Search(span, 0, span.Length, value, null);

    public static int BinarySearch<T, TComparer>(this ReadOnlySpan<T> span, T value, TComparer comparer)
        where TComparer : IComparer<T> => Sorting.Search(span, 0, span.Length, value, comparer);

    /// <summary>Views elements as another type, which the caller knows to have the same layout.</summary>
    internal static ReadOnlySpan<TTo> Reinterpret<TFrom, TTo>(ReadOnlySpan<TFrom> span) =>
        new ReadOnlySpan<TTo>(ref Intrinsic.AsRef<TFrom, TTo>(ref span.first), span.Length);
}
