using System.Globalization;
using System.Text.Unicode;

namespace System.Text.Encodings.Web;

/// <summary>Decides which characters of a JSON string are escaped.</summary>
public sealed class JavaScriptEncoder
{
    private readonly UnicodeRange[] allowed;
    private readonly bool isRelaxed;

    // The ASCII that is escaped, and all else.
    private readonly AsciiSet stops;

    private JavaScriptEncoder(bool isRelaxed, params UnicodeRange[] allowed)
    {
        (this.isRelaxed, this.allowed) = (isRelaxed, allowed);
        stops = AsciiSet.Of((isRelaxed ? "\"\\\x7F\x80" : "\"\\\x7F\x80&'+<>`").AsSpan());
        for (char unit = '\0'; unit < 128; unit++)
        {
            stops.Add(unit < ' ' || !IsAllowed(unit) ? unit : '"');
        }
    }

    /// <summary>Escapes all that is not ASCII, and all that HTML gives a meaning.</summary>
    public static JavaScriptEncoder Default { get; } = new(false, UnicodeRanges.BasicLatin);

    public static JavaScriptEncoder UnsafeRelaxedJsonEscaping => field ??= new(true, UnicodeRanges.All);

    public static JavaScriptEncoder Create(params UnicodeRange[] allowedRanges) =>
        new(false, [.. Throw.IfNull(allowedRanges, "allowedRanges")]);

    public string Encode(string value)
    {
        TextBuffer text = default;
        Append(ref text, Throw.IfNull(value, "value"));
        return text.ToString();
    }

    internal void Append(ref TextBuffer text, ReadOnlySpan<char> value)
    {
        for (int stop; (stop = stops.Find(value, 0)) < value.Length; value = value.Slice(stop + 1))
        {
            text.Append(value.Slice(0, stop));
            AppendStop(ref text, value[stop]);
        }

        text.Append(value);
    }

    private static bool IsVisible(char unit) => char.GetUnicodeCategory(unit) is not (>= UnicodeCategory.SpaceSeparator
        and <= UnicodeCategory.Control or UnicodeCategory.Surrogate or UnicodeCategory.PrivateUse
        or UnicodeCategory.OtherNotAssigned) && unit != '\uFEFF';

    private void AppendStop(ref TextBuffer text, char unit)
    {
        if (unit >= 128 && IsAllowed(unit) && IsVisible(unit))
        {
            text.Append(unit);
            return;
        }

        int brief = (isRelaxed ? "\\\b\f\n\r\t\"" : "\\\b\f\n\r\t").IndexOf(unit);
        text.Append('\\');
        text.Append(brief >= 0 ? "\\bfnrt\""[brief] : 'u');
        if (brief < 0)
        {
            text.AppendFormatted((int)unit, "X4", null);
        }
    }

    private bool IsAllowed(char unit)
    {
        foreach (UnicodeRange range in allowed)
        {
            if ((uint)(unit - range.FirstCodePoint) < (uint)range.Length)
            {
                return true;
            }
        }

        return false;
    }
}
