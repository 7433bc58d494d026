using System.Text;

namespace System.Runtime.CompilerServices;

/// <summary>Builds the value of an interpolated string.</summary>
[InterpolatedStringHandler]
public ref partial struct DefaultInterpolatedStringHandler
{
    private readonly IFormatProvider provider;
    private TextBuffer Text;

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount) =>
        Text = new TextBuffer(literalLength + formattedCount * TextBuffer.UsualHoleLength);

    public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider)
        : this(literalLength, formattedCount) => this.provider = provider;

    public DefaultInterpolatedStringHandler(
        int literalLength, int formattedCount, IFormatProvider provider, Span<char> initialBuffer)
        : this(literalLength, formattedCount, provider)
    {
    }

    public override string ToString() => Text.ToString();

    public string ToStringAndClear()
    {
        string result = Text.ToString();
        Text = default;
        return result;
    }
}
