using System.Collections.Generic;

namespace System;

// Searching spans for any of several values, and trimming those off.
public static partial class MemoryExtensions
{
    public static int IndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
        values.Length is > 0 and <= 3 && VectorSpans.Suits<T>(span.Length)
            ? VectorSpans.IndexOfAny(span, values[0], values[values.Length >> 1], values[^1])
            : FirstWhere(span, values, true);

    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value) => span.IndexOfAnyExcept([value]);

    public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
        FirstWhere(span, values, false);

    public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
        values.Length is > 0 and <= 3 && VectorSpans.Suits<T>(span.Length)
            ? VectorSpans.LastIndexOfAny(span, values[0], values[values.Length >> 1], values[^1])
            : LastWhere(span, values, true);

    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value) => span.LastIndexOfAnyExcept([value]);

    public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
        LastWhere(span, values, false);

    public static bool ContainsAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
        span.IndexOfAny(values) >= 0;

    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value) => span.IndexOfAnyExcept(value) >= 0;

    public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
        span.IndexOfAnyExcept(values) >= 0;

    public static int IndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
        FirstInRange(span, lowInclusive, highInclusive, true);

    public static int IndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
        FirstInRange(span, lowInclusive, highInclusive, false);

    public static bool ContainsAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
        FirstInRange(span, lowInclusive, highInclusive, true) >= 0;

    public static bool ContainsAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
        FirstInRange(span, lowInclusive, highInclusive, false) >= 0;

    public static int LastIndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive)
    {
        int index = span.Length - 1;
        while (index >= 0 && !span.Slice(index, 1).ContainsAnyInRange(lowInclusive, highInclusive))
        {
            index--;
        }

        return index;
    }

    public static int CountAny<T>(this ReadOnlySpan<T> span, params ReadOnlySpan<T> values) where T : IEquatable<T>
    {
        int count = 0;
        foreach (T item in span)
        {
            count += values.Contains(item) ? 1 : 0;
        }

        return count;
    }

    public static ReadOnlySpan<T> Trim<T>(this ReadOnlySpan<T> span, T trimElement) where T : IEquatable<T> =>
        span.TrimStart(trimElement).TrimEnd(trimElement);

    public static ReadOnlySpan<T> TrimStart<T>(this ReadOnlySpan<T> span, T trimElement) where T : IEquatable<T> =>
        AfterAny(span, new ReadOnlySpan<T>(in trimElement));

    public static ReadOnlySpan<T> TrimEnd<T>(this ReadOnlySpan<T> span, T trimElement) where T : IEquatable<T> =>
        span.Slice(0, LastWhere(span, new ReadOnlySpan<T>(in trimElement), false) + 1);

    private static ReadOnlySpan<T> AfterAny<T>(ReadOnlySpan<T> span, scoped ReadOnlySpan<T> skipped)
    {
        int start = FirstWhere(span, skipped, false);
        return span.Slice(start < 0 ? span.Length : start);
    }

    private static int FirstWhere<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> set, bool isMember)
    {
        if (AsciiSet.Suits<T>() && span.Length >= AsciiSet.Block && (isMember || set.Length > 1))
        {
            return new SearchSet<T>(set, AsciiSet.Of(set)).First(span, isMember);
        }

        for (int index = 0; index < span.Length; index++)
        {
            if (set.LastIndexOf(span[index]) >= 0 == isMember)
            {
                return index;
            }
        }

        return -1;
    }

    private static int FirstInRange<T>(ReadOnlySpan<T> span, T low, T high, bool isInside)
    {
        for (int index = 0; index < span.Length; index++)
        {
            if ((Ordering.IsLess(span[index], low) || Ordering.IsLess(high, span[index])) != isInside)
            {
                return index;
            }
        }

        return -1;
    }

    private static int LastWhere<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> set, bool isMember)
    {
        if (AsciiSet.Suits<T>() && span.Length >= AsciiSet.Block && (isMember || set.Length > 1))
        {
            return new SearchSet<T>(set, AsciiSet.Of(set)).Last(span, isMember);
        }

        int index = span.Length - 1;
        while (index >= 0 && set.LastIndexOf(span[index]) >= 0 != isMember)
        {
            index--;
        }

        return index;
    }
}
