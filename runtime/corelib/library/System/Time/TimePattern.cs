namespace System;

/// <summary>Takes apart the custom format of a date or a duration.</summary>
internal struct TimePattern
{
    private readonly string format;
    private int position;

    public TimePattern(string format) => this.format = format;

    /// <summary>The last character read, for one that is neither a field nor quoted.</summary>
    public readonly char Bare => format[position - 1];

    public static FormatException Malformed() => new FormatException("Input string was not in a correct format.");

    public static string Padded(int value, int width) => value.ToString().PadLeft(width, '0');

    public static string Fraction(int ticks, int digits, bool trims)
    {
        string text = Padded(ticks, 7).Substring(0, digits <= 7 ? digits : throw Malformed());
        return trims ? text.TrimEnd('0') : text;
    }

    /// <summary>
    /// Reads a run of one of the letters; or else quoted or escaped text; or else, with neither, one character.
    /// </summary>
    public bool Next(string letters, out char letter, out int count, out string literal)
    {
        position += position < format.Length && format[position] == '%' ? 1 : 0;
        letter = '\0';
        count = 1;
        literal = null;
        if (position >= format.Length)
        {
            return false;
        }

        char first = format[position++];
        if (char.IsAsciiLetter(first) && letters.Contains(first))
        {
            for (letter = first; position < format.Length && format[position] == first; position++)
            {
                count++;
            }
        }
        else if (first == '\\' || first == '\'' || first == '"')
        {
            int end = first == '\\' ? position + 1 : format.IndexOf(first, position);
            literal = (uint)end <= (uint)format.Length ? format.Substring(position, end - position) : throw Malformed();
            position = first == '\\' ? end : end + 1;
        }

        return true;
    }
}
