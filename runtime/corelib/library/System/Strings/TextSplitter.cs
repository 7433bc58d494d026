namespace System;

/// <summary>
/// Finds the parts of a text, one at a time, as <see cref="StringSplitOptions"/> and a greatest count ask.
/// </summary>
internal ref struct TextSplitter<TSeparator> where TSeparator : struct, ISeparator
{
    private readonly ReadOnlySpan<char> text;
    private readonly TSeparator separator;
    private readonly StringSplitOptions options;
    private readonly bool isWhole;
    private int remaining;
    private int next;

    public TextSplitter(ReadOnlySpan<char> text, TSeparator separator, int count, StringSplitOptions options)
    {
        this.text = text;
        this.separator = separator;
        this.options = options;
        isWhole = count == 1;
        remaining = count;
    }

    private readonly bool Trims => (options & StringSplitOptions.TrimEntries) != 0;

    public bool Next(out int start, out int length)
    {
        while (remaining > 0)
        {
            start = next;
            length = separator.Find(text.Slice(start), out int width);
            bool isLast = length < 0;
            next = start + length + width;

            // The last part that the count allows takes the rest, but first skips the empty parts before it.
            if (isLast || (remaining == 1 && (isWhole || !IsDropped(start, length))))
            {
                length = text.Length - start;
                remaining = 0;
            }

            if (!IsDropped(start, length))
            {
                remaining--;
                if (Trims)
                {
                    Trim(ref start, ref length);
                }

                return true;
            }
        }

        start = length = 0;
        return false;
    }

    private readonly bool IsDropped(int start, int length) => (options & StringSplitOptions.RemoveEmptyEntries) != 0
        && (length == 0 || (Trims && text.Slice(start, length).IsWhiteSpace()));

    private readonly void Trim(ref int start, ref int length)
    {
        ReadOnlySpan<char> part = text.Slice(start, length).TrimStart();
        start += length - part.Length;
        length = part.TrimEnd().Length;
    }
}
