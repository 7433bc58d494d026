namespace System.Text;

/// <summary>Enumerates the lines of a text, which may end in any of Unicode's ways.</summary>
public ref struct SpanLineEnumerator
{
    private ReadOnlySpan<char> rest;
    private bool isDone;

    internal SpanLineEnumerator(ReadOnlySpan<char> text) => rest = text;

    public ReadOnlySpan<char> Current { get; private set; }

    public SpanLineEnumerator GetEnumerator() => this;

    public bool MoveNext()
    {
        if (isDone)
        {
            return false;
        }

        int end = rest.IndexOfAny("\r\n\f\u0085\u2028\u2029".AsSpan());
        isDone = end < 0;
        Current = isDone ? rest : rest.Slice(0, end);
        rest = isDone ? default : rest.Slice(end + (rest.Slice(end).StartsWith("\r\n".AsSpan()) ? 2 : 1));
        return true;
    }
}
