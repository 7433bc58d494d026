using System.Text.Encodings.Web;

namespace System.Text.Json;

/// <summary>How JSON is laid out.</summary>
public struct JsonWriterOptions
{
    private int? indentSize;

    public bool Indented { get; set; }

    public JavaScriptEncoder Encoder { get; set; }

    public bool SkipValidation { get; set; }

    public char IndentCharacter
    {
        readonly get => field == 0 ? ' ' : field;
        set;
    }

    public int IndentSize
    {
        readonly get => indentSize ?? 2;
        set => indentSize = value is >= 0 and < 128 ? value : throw new ArgumentOutOfRangeException("value");
    }

    public string NewLine
    {
        readonly get => field ?? "\n";
        set;
    }
}
