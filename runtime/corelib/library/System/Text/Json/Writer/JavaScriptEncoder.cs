namespace System.Text.Encodings.Web;

/// <summary>Decides which characters of a JSON string are escaped.</summary>
public sealed class JavaScriptEncoder
{
    private readonly bool isRelaxed;

    private JavaScriptEncoder(bool isRelaxed) => this.isRelaxed = isRelaxed;

    /// <summary>Escapes all that is not ASCII, and all that HTML gives a meaning.</summary>
    public static JavaScriptEncoder Default { get; } = new(false);

    public static JavaScriptEncoder UnsafeRelaxedJsonEscaping { get; } = new(true);

    public string Encode(string value)
    {
        TextBuffer text = default;
        Append(ref text, Throw.IfNull(value, "value"));
        return text.ToString();
    }

    internal void Append(ref TextBuffer text, ReadOnlySpan<char> value)
    {
        foreach (char unit in value)
        {
            if (IsPlain(unit))
            {
                text.Append(unit);
                continue;
            }

            int brief = (isRelaxed ? "\\\b\f\n\r\t\"" : "\\\b\f\n\r\t").IndexOf(unit);
            text.Append(brief >= 0 ? "\\" + "\\bfnrt\""[brief] : $"\\u{(int)unit:X4}");
        }
    }

    private bool IsPlain(char unit) => unit switch
    {
        < ' ' or '"' or '\\' or (>= '\x7F' and <= '\xA0') => false,
        '&' or '\'' or '+' or '<' or '>' or '`' => isRelaxed,
        < '\x7F' => true,
        _ => isRelaxed && !char.IsSurrogate(unit) && !char.IsSeparator(unit) && unit != '\uFEFF',
    };
}
