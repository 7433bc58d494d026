using System.Runtime.CompilerServices;
using System.Text;

namespace System;

// Spans of characters as text. In the invariant culture every comparison is ordinal, and may ignore case.
public static partial class MemoryExtensions
{
    public static bool IsWhiteSpace(this ReadOnlySpan<char> span) => span.TrimStart().IsEmpty;

    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span) => span.TrimStart().TrimEnd();

    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span)
    {
        int start = 0;
        while (start < span.Length && char.IsWhiteSpace(span[start]))
        {
            start++;
        }

        return span.Slice(start);
    }

    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span)
    {
        int end = span.Length;
        while (end > 0 && char.IsWhiteSpace(span[end - 1]))
        {
            end--;
        }

        return span.Slice(0, end);
    }

    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, scoped ReadOnlySpan<char> trimChars) =>
        span.TrimStart(trimChars).TrimEnd(trimChars);

    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, scoped ReadOnlySpan<char> trimChars) =>
        trimChars.IsEmpty ? span.TrimStart() : AfterAny(span, trimChars);

    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, scoped ReadOnlySpan<char> trimChars) =>
        trimChars.IsEmpty ? span.TrimEnd() : span.Slice(0, LastWhere(span, trimChars, false) + 1);

    public static bool Equals(
        this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType) =>
        IgnoresCase(comparisonType)
            ? span.Length == other.Length && OrderIgnoringCase(span, other) == 0
            : span.SequenceEqual(other);

    public static int CompareTo(
        this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType) =>
        IgnoresCase(comparisonType) ? OrderIgnoringCase(span, other) : span.SequenceCompareTo(other);

    public static bool StartsWith(
        this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        value.Length <= span.Length && span.Slice(0, value.Length).Equals(value, comparisonType);

    public static bool EndsWith(
        this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        value.Length <= span.Length && span.Slice(span.Length - value.Length).Equals(value, comparisonType);

    public static bool Contains(
        this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        span.IndexOf(value, comparisonType) >= 0;

    public static int IndexOf(
        this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        !IgnoresCase(comparisonType) ? span.IndexOf(value)
        : value.Length is > 0 and <= ShortPattern && char.IsAscii(value[0]) ? FindShortIgnoringCase(span, value)
        : FindTextIgnoringCase(span, value);

    public static int IndexOfAny(this ReadOnlySpan<char> span, Buffers.SearchValues<string> values) =>
        Throw.IfNull(values, "values").FindText(span);

    public static bool ContainsAny(this ReadOnlySpan<char> span, Buffers.SearchValues<string> values) =>
        span.IndexOfAny(values) >= 0;

    public static int LastIndexOf(
        this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType)
    {
        if (!IgnoresCase(comparisonType))
        {
            return span.LastIndexOf(value);
        }

        int index = Math.Max(span.Length - value.Length, -1);
        while (index >= 0 && !span.Slice(index).StartsWith(value, comparisonType))
        {
            index--;
        }

        return index;
    }

    public static SpanLineEnumerator EnumerateLines(this ReadOnlySpan<char> span) => new SpanLineEnumerator(span);

    public static StringRuneEnumerator EnumerateRunes(this ReadOnlySpan<char> span) => span.ToString().EnumerateRunes();

    public static int ToUpper(
        this ReadOnlySpan<char> source, Span<char> destination, Globalization.CultureInfo culture) =>
        ChangeCase(source, destination, true);

    public static int ToLower(
        this ReadOnlySpan<char> source, Span<char> destination, Globalization.CultureInfo culture) =>
        ChangeCase(source, destination, false);

    public static int ToUpperInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
        ChangeCase(source, destination, true);

    public static int ToLowerInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
        ChangeCase(source, destination, false);

    public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, T separator) where T : IEquatable<T> =>
        new SpanSplitEnumerator<T>(source, new T[] { separator }, false);

    public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, ReadOnlySpan<T> separator)
        where T : IEquatable<T> => new SpanSplitEnumerator<T>(source, separator, false);

    public static SpanSplitEnumerator<T> SplitAny<T>(this ReadOnlySpan<T> source, params ReadOnlySpan<T> separators)
        where T : IEquatable<T> => new SpanSplitEnumerator<T>(source, separators.ToArray(), true);

    public static int Split(
        this ReadOnlySpan<char> source, Span<Range> destination, char separator,
        StringSplitOptions options = StringSplitOptions.None) =>
        source.Split(destination, new ReadOnlySpan<char>(in separator), options);

    public static int Split(
        this ReadOnlySpan<char> source, Span<Range> destination, ReadOnlySpan<char> separator,
        StringSplitOptions options = StringSplitOptions.None) =>
        SplitInto(source, destination, new TextSeparator(separator.ToString()), options);

    public static int SplitAny(
        this ReadOnlySpan<char> source, Span<Range> destination, ReadOnlySpan<char> separators,
        StringSplitOptions options = StringSplitOptions.None) =>
        SplitInto(source, destination, new AnyCharSeparator(separators.ToArray()), options);

    public static bool TryWrite(
        this Span<char> destination, ref DefaultInterpolatedStringHandler handler, out int charsWritten) =>
        handler.ToStringAndClear().TryCopyTo(destination, out charsWritten);

    internal static bool IgnoresCase(StringComparison comparisonType)
    {
        if ((uint)comparisonType > (uint)StringComparison.OrdinalIgnoreCase)
        {
            Throw.Argument("The string comparison type passed in is currently not supported.", "comparisonType");
        }

        return ((int)comparisonType & 1) != 0;
    }

    // Only a difference beyond ASCII needs the native.
    private static int OrderIgnoringCase(ReadOnlySpan<char> left, ReadOnlySpan<char> right)
    {
        int common = Math.Min(left.Length, right.Length);
        int index = VectorSpans.Suits<char>(common) ? VectorSpans.MismatchIgnoringCase(left[..common], right) : 0;
        for (; index < common; index++)
        {
            char first = left[index], second = right[index];
            if (first != second && ((first ^ second) != 'a' - 'A' || !char.IsAsciiLetter(first)))
            {
                return (first | second) >= 128
                    ? CompareIgnoringCase(left, right)
                    : char.ToUpperInvariant(first) - char.ToUpperInvariant(second);
            }
        }

        return left.Length - right.Length;
    }

    // The pattern starts in ASCII, which nothing else matches in any case.
    private static int FindShortIgnoringCase(ReadOnlySpan<char> span, ReadOnlySpan<char> value)
    {
        char lower = char.ToLowerInvariant(value[0]), upper = char.ToUpperInvariant(value[0]);
        for (int index = 0, places = span.Length - value.Length + 1; index < places; index++)
        {
            int skipped = span[index..places].IndexOfAny(lower, upper);
            index += skipped;
            if (skipped < 0 || OrderIgnoringCase(span.Slice(index, value.Length), value) == 0)
            {
                return skipped < 0 ? -1 : index;
            }
        }

        return -1;
    }

    private static int SplitInto<TSeparator>(
        ReadOnlySpan<char> source, Span<Range> destination, TSeparator separator, StringSplitOptions options)
        where TSeparator : struct, ISeparator
    {
        var splitter = new TextSplitter<TSeparator>(source, separator, destination.Length, options);
        int count = 0;
        while (splitter.Next(out int start, out int length))
        {
            destination[count++] = new Range(start, start + length);
        }

        return count;
    }

    private static int ChangeCase(ReadOnlySpan<char> source, Span<char> destination, bool toUpper)
    {
        if (!source.TryCopyTo(destination))
        {
            return -1;
        }

        ChangeCaseInPlace(destination.Slice(0, source.Length), toUpper);
        return source.Length;
    }

    /// <summary>Returns whether any character changed.</summary>
    internal static extern bool ChangeCaseInPlace(Span<char> text, bool toUpper);

    private static extern int CompareIgnoringCase(ReadOnlySpan<char> left, ReadOnlySpan<char> right);

    private static extern int FindTextIgnoringCase(ReadOnlySpan<char> text, ReadOnlySpan<char> value);
}
