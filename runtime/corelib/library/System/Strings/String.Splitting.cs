namespace System;

// Making several strings from one.
public sealed partial class String
{
    private const int ShortestInBlocks = Runtime.Lanes.Size / sizeof(char);

    public string[] Split(char separator, StringSplitOptions options = StringSplitOptions.None) =>
        options == StringSplitOptions.None && Length >= ShortestInBlocks
            ? SplitAtEach(separator)
            : SplitBy(new CharSeparator(separator), int.MaxValue, options);

    public string[] Split(char separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        SplitBy(new CharSeparator(separator), count, options);

    public string[] Split(params char[] separator) => Split(separator, StringSplitOptions.None);

    public string[] Split(ReadOnlySpan<char> separator) => Split(separator.ToArray());

    public string[] Split(char[] separator, StringSplitOptions options) =>
        separator is [char only] ? Split(only, options) : Split(separator, int.MaxValue, options);

    public string[] Split(char[] separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        SplitBy(new AnyCharSeparator(separator), count, options);

    public string[] Split(string separator, StringSplitOptions options = StringSplitOptions.None) =>
        SplitBy(new TextSeparator(separator), int.MaxValue, options);

    public string[] Split(string separator, int count, StringSplitOptions options = StringSplitOptions.None) =>
        SplitBy(new TextSeparator(separator), count, options);

    public string[] Split(string[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);

    public string[] Split(string[] separator, int count, StringSplitOptions options) =>
        separator == null || separator.Length == 0
            ? SplitBy(new AnyCharSeparator(null), count, options)
            : SplitBy(new AnyTextSeparator(separator), count, options);

    // The separators of 64 characters are found together, so that the lengths of the parts decide no branch.
    private string[] SplitAtEach(char separator)
    {
        var parts = new string[Span.Count(separator) + 1];
        int found = 0, start = 0;
        for (int block = 0; block < Length; block += 64)
        {
            for (ulong hits = VectorSpans.Positions(Span, block, separator); hits != 0; hits &= hits - 1)
            {
                int end = block + (int)ulong.TrailingZeroCount(hits);
                Bulk.At(parts, found++) = Create(Part(start, end - start));
                start = end + 1;
            }
        }

        Bulk.At(parts, found) = Substring(start);
        return parts;
    }

    private string[] SplitBy<TSeparator>(TSeparator separator, int count, StringSplitOptions options)
        where TSeparator : struct, ISeparator
    {
        Throw.IfNegative(count, "count");
        var splitter = new TextSplitter<TSeparator>(Span, separator, count, options);
        var parts = new string[Math.Min(separator.ExpectedParts(Span), count)];
        int found = 0;
        while (splitter.Next(out int start, out int length))
        {
            if (found == parts.Length)
            {
                Array.Resize(ref parts, Collections.Generic.Growth.Next(found, 0));
            }

            Bulk.At(parts, found++) = Substring(start, length);
        }

        Array.Resize(ref parts, found);
        return parts;
    }
}
