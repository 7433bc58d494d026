namespace System;

// Finding characters and text.
public sealed partial class String
{
    public bool Contains(char value) => IndexOf(value) >= 0;

    public bool Contains(char value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;

    public bool Contains(string value) => IndexOf(value) >= 0;

    public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;

    public bool StartsWith(char value) => Length > 0 && this[0] == value;

    public bool StartsWith(string value) => Span.StartsWith(Sought(value));

    public bool StartsWith(string value, StringComparison comparisonType) =>
        Span.StartsWith(Sought(value), comparisonType);

    public bool StartsWith(string value, bool ignoreCase, Globalization.CultureInfo culture) =>
        StartsWith(value, ComparisonOf(ignoreCase));

    public bool EndsWith(string value, bool ignoreCase, Globalization.CultureInfo culture) =>
        EndsWith(value, ComparisonOf(ignoreCase));

    public bool EndsWith(char value) => Length > 0 && this[Length - 1] == value;

    public bool EndsWith(string value) => Span.EndsWith(Sought(value));

    public bool EndsWith(string value, StringComparison comparisonType) => Span.EndsWith(Sought(value), comparisonType);

    public int IndexOf(char value) => Span.IndexOf(value);

    public int IndexOf(char value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);

    public int IndexOf(char value, int startIndex, int count) => Searching.IndexOf(Span, value, startIndex, count);

    public int IndexOf(char value, StringComparison comparisonType) =>
        Span.IndexOf(new ReadOnlySpan<char>(in value), comparisonType);

    public int IndexOf(string value) => Span.IndexOf(Sought(value));

    public int IndexOf(string value, StringComparison comparisonType) => Span.IndexOf(Sought(value), comparisonType);

    public int IndexOf(string value, int startIndex, StringComparison comparisonType = StringComparison.Ordinal) =>
        IndexOf(value, startIndex, Length - startIndex, comparisonType);

    public int IndexOf(
        string value, int startIndex, int count, StringComparison comparisonType = StringComparison.Ordinal) =>
        Searching.Offset(Window(startIndex, count).IndexOf(Sought(value), comparisonType), startIndex);

    public int IndexOfAny(char[] anyOf, int startIndex = 0) => IndexOfAny(anyOf, startIndex, Length - startIndex);

    public int IndexOfAny(char[] anyOf, int startIndex, int count) =>
        Searching.Offset(Window(startIndex, count).IndexOfAny(AnyOf(anyOf)), startIndex);

    public int LastIndexOf(char value) => Span.LastIndexOf(value);

    public int LastIndexOf(char value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);

    public int LastIndexOf(char value, int startIndex, int count) =>
        Searching.LastIndexOf(Span, value, startIndex, count);

    public int LastIndexOf(string value, StringComparison comparisonType = StringComparison.Ordinal) =>
        Span.LastIndexOf(Sought(value), comparisonType);

    public int LastIndexOf(string value, int startIndex, StringComparison comparisonType = StringComparison.Ordinal) =>
        LastIndexOf(value, startIndex, startIndex + 1, comparisonType);

    public int LastIndexOf(
        string value, int startIndex, int count, StringComparison comparisonType = StringComparison.Ordinal)
    {
        // A search for text may start one past the end.
        if (startIndex == Length)
        {
            startIndex--;
            count = Math.Max(count - 1, 0);
        }

        ReadOnlySpan<char> window = Searching.Backward(Span, startIndex, count);
        return Searching.Offset(window.LastIndexOf(Sought(value), comparisonType), startIndex + 1 - window.Length);
    }

    public int LastIndexOfAny(char[] anyOf) => Span.LastIndexOfAny(AnyOf(anyOf));

    public int LastIndexOfAny(char[] anyOf, int startIndex) => LastIndexOfAny(anyOf, startIndex, startIndex + 1);

    public int LastIndexOfAny(char[] anyOf, int startIndex, int count) =>
        Searching.Offset(
            Searching.Backward(Span, startIndex, count).LastIndexOfAny(AnyOf(anyOf)), startIndex + 1 - count);

    private static ReadOnlySpan<char> Sought(string value) => Throw.IfNull(value, "value").Span;

    private static ReadOnlySpan<char> AnyOf(char[] anyOf) => new ReadOnlySpan<char>(Throw.IfNull(anyOf, "anyOf"));

    private ReadOnlySpan<char> Window(int startIndex, int count)
    {
        Throw.IfNotWindow(startIndex, count, Length);
        return Span.Slice(startIndex, count);
    }
}
