namespace System.Text.RegularExpressions;

/// <summary>A part of the input that a group matched.</summary>
public class Capture
{
    internal readonly string Text;

    internal Capture(string text, RegexRunner.CaptureRecord record)
    {
        Text = text;
        Index = record.Start;
        Length = record.End - record.Start;
    }

    public int Index { get; }

    public int Length { get; }

    public string Value => Text.Substring(Index, Length);

    public ReadOnlySpan<char> ValueSpan => Text.AsSpan(Index, Length);

    public override string ToString() => Value;
}
