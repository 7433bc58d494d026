namespace System.Text;

/// <summary>A composite format that is known to be well formed.</summary>
public sealed class CompositeFormat
{
    private CompositeFormat(string format, int argumentCount) =>
        (Format, MinimumArgumentCount) = (format, argumentCount);

    public string Format { get; }

    public int MinimumArgumentCount { get; }

    public static CompositeFormat Parse(string format)
    {
        TextBuffer text = default;
        return new CompositeFormat(format, text.CountArguments(format));
    }
}
