namespace System.Text.RegularExpressions;

/// <summary>The place of a match in a span.</summary>
public readonly ref struct ValueMatch
{
    internal ValueMatch(int index, int length) => (Index, Length) = (index, length);

    public int Index { get; }

    public int Length { get; }
}
