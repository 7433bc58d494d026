namespace System.Buffers;

/// <summary>A set of values to search spans for: bytes, characters or strings.</summary>
public class SearchValues<T> where T : IEquatable<T>
{
    private readonly T[] values;

    // For strings, that of their first characters.
    private readonly AsciiSet outline;
    private readonly StringComparison comparison;

    internal SearchValues(ReadOnlySpan<T> values, AsciiSet outline, StringComparison comparison = 0) =>
        (this.values, this.outline, this.comparison) = (values.ToArray(), outline, comparison);

    internal SearchSet<T> Set => new(values, outline);

    public bool Contains(T value) => AsciiSet.Suits<T>()
        ? Set.Contains(value)
        : Array.Exists(values, each => string.Equals(each as string, value as string, comparison));

    /// <summary>Where the first of the strings starts in a text, or -1.</summary>
    internal int FindText(ReadOnlySpan<char> text)
    {
        for (int index = outline.Find(text, 0); ; index = outline.Find(text, index + 1))
        {
            foreach (T value in values)
            {
                if (text.Slice(index).StartsWith(value as string, comparison))
                {
                    return index;
                }
            }

            if (index == text.Length)
            {
                return -1;
            }
        }
    }
}

/// <summary>Makes sets of values to search spans for.</summary>
public static class SearchValues
{
    public static SearchValues<char> Create(params ReadOnlySpan<char> values) => new(values, AsciiSet.Of(values));

    public static SearchValues<byte> Create(params ReadOnlySpan<byte> values) => new(values, AsciiSet.Of(values));

    public static SearchValues<string> Create(ReadOnlySpan<string> values, StringComparison comparisonType)
    {
        if (comparisonType is not (StringComparison.Ordinal or StringComparison.OrdinalIgnoreCase))
        {
            const string Why = "Only StringComparison.Ordinal and StringComparison.OrdinalIgnoreCase are supported.";
            Throw.Argument(Why, "comparisonType");
        }

        AsciiSet outline = default;
        foreach (string value in values)
        {
            outline |= Throw.IfNull(value, "values") is [char first, ..]
                ? AsciiSet.Of([first, char.ToUpperInvariant(first), char.ToLowerInvariant(first)])
                : AsciiSet.All;
        }

        return new(values, outline, comparisonType);
    }
}
