namespace System;

/// <summary>What a text is split at.</summary>
internal interface ISeparator
{
    const int FewParts = 8;

    /// <summary>The position of the first separator, or -1, and its width.</summary>
    int Find(ReadOnlySpan<char> text, out int width);

    /// <summary>How many parts to make room for at first.</summary>
    int ExpectedParts(ReadOnlySpan<char> text);
}

internal readonly struct CharSeparator : ISeparator
{
    private readonly char separator;

    public CharSeparator(char separator) => this.separator = separator;

    public int Find(ReadOnlySpan<char> text, out int width)
    {
        width = 1;
        return text.IndexOf(separator);
    }

    public int ExpectedParts(ReadOnlySpan<char> text) => text.Count(separator) + 1;
}

/// <summary>Any of some characters, or white space if there are none.</summary>
internal readonly struct AnyCharSeparator : ISeparator
{
    private readonly char[] separators;

    private readonly AsciiSet outline;

    public AnyCharSeparator(char[] separators)
    {
        this.separators = separators is [] ? null : separators;
        outline = AsciiSet.Of(this.separators ?? "\t\n\v\f\r \u0085".AsSpan());
    }

    public int Find(ReadOnlySpan<char> text, out int width)
    {
        width = 1;
        for (int index = 0; (index = outline.Find(text, index)) < text.Length; index++)
        {
            if (char.IsAscii(text[index]) || IsSeparator(text[index]))
            {
                return index;
            }
        }

        return -1;
    }

    public int ExpectedParts(ReadOnlySpan<char> text) => ISeparator.FewParts;

    private bool IsSeparator(char next)
    {
        foreach (char separator in new ReadOnlySpan<char>(separators))
        {
            if (separator == next)
            {
                return true;
            }
        }

        return separators == null && char.IsWhiteSpace(next);
    }
}

internal readonly struct TextSeparator : ISeparator
{
    private readonly string separator;

    public TextSeparator(string separator) => this.separator = separator ?? "";

    public int Find(ReadOnlySpan<char> text, out int width)
    {
        width = separator.Length;
        return width == 0 ? -1 : text.IndexOf(separator.AsSpan());
    }

    public int ExpectedParts(ReadOnlySpan<char> text) => ISeparator.FewParts;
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

    public int ExpectedParts(ReadOnlySpan<char> text) => ISeparator.FewParts;
}
