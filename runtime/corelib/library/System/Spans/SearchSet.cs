using System.Runtime;

namespace System;

/// <summary>Bytes or characters to search for. Their outline settles ASCII, and only the rest are looked up.</summary>
internal readonly ref struct SearchSet<T>(ReadOnlySpan<T> values, AsciiSet outline)
{
    private readonly ReadOnlySpan<T> values = values;

    public bool Contains(T value) =>
        outline.Contains((int)Intrinsic.ToInt64(value)) && (Intrinsic.ToInt64(value) < 128 || values.Contains(value));

    public int First(ReadOnlySpan<T> span, bool isMember)
    {
        AsciiSet candidates = Candidates(isMember);
        int index = candidates.Find(span, 0);
        while (index < span.Length && Contains(span[index]) != isMember)
        {
            index = candidates.Find(span, index + 1);
        }

        return index < span.Length ? index : -1;
    }

    public int Last(ReadOnlySpan<T> span, bool isMember)
    {
        AsciiSet candidates = Candidates(isMember);
        int index = span.Length;
        while ((index = candidates.FindLast(span, index)) >= 0 && Contains(span[index]) != isMember)
        {
        }

        return index;
    }

    private AsciiSet Candidates(bool isMember) => isMember ? outline : (~outline) with { HasOthers = true };
}
