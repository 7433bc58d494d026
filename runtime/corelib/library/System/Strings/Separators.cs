namespace System;

/// <summary>What a text is split at.</summary>
internal interface ISeparator
{
    /// <summary>The position of the first separator, or -1, and its width.</summary>
    int Find(ReadOnlySpan<char> text, out int width);
}

internal readonly struct CharSeparator : ISeparator
{
    private readonly char separator;

    public CharSeparator(char separator) => this.separator = separator;

    public int Find(ReadOnlySpan<char> text, out int width)
    {
        width = 1;
        return MemoryExtensions.FindChar(text, separator);
    }
}

/// <summary>Any of some characters, or white space if there are none.</summary>
internal readonly struct AnyCharSeparator : ISeparator
{
    private readonly char[] separators;

    public AnyCharSeparator(char[] separators) => this.separators = separators;

    public int Find(ReadOnlySpan<char> text, out int width)
    {
        width = 1;
        var set = new ReadOnlySpan<char>(separators);
        for (int index = 0; index < text.Length; index++)
        {
            if (set.IsEmpty ? char.IsWhiteSpace(text[index]) : set.LastIndexOf(text[index]) >= 0)
            {
                return index;
            }
        }

        return -1;
    }
}

internal readonly struct TextSeparator : ISeparator
{
    private readonly string separator;

    public TextSeparator(string separator) => this.separator = separator ?? "";

    public int Find(ReadOnlySpan<char> text, out int width)
    {
        width = separator.Length;
        return width == 0 ? -1 : MemoryExtensions.FindText(text, separator);
    }
}

/// <summary>Any of some texts; where several match, the first of them.</summary>
internal readonly struct AnyTextSeparator : ISeparator
{
    private readonly string[] separators;

    public AnyTextSeparator(string[] separators) => this.separators = separators;

    public int Find(ReadOnlySpan<char> text, out int width)
    {
        for (int index = 0; index < text.Length; index++)
        {
            foreach (string separator in separators)
            {
                if (!string.IsNullOrEmpty(separator) && separator[0] == text[index]
                    && text.Slice(index).StartsWith(separator.AsSpan()))
                {
                    width = separator.Length;
                    return index;
                }
            }
        }

        width = 0;
        return -1;
    }
}
