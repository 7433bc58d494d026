using System.Text;

namespace System;

/// <summary>Writes and reads a <see cref="TimeSpan"/>.</summary>
internal static class DurationText
{
    private const string Letters = "dhmsfF";

    public static string Write(TimeSpan value, string format)
    {
        int fraction = (int)Math.Abs(value.Ticks % TimeSpan.TicksPerSecond);
        TextBuffer text = default;
        if (format.Length <= 1)
        {
            text.Append(value.Ticks < 0 ? "-" : "");
            format = Expand(format, value.Days != 0, fraction != 0);
        }

        for (var pattern = new TimePattern(format);
            pattern.Next(Letters, out char letter, out int count, out string literal);)
        {
            if (letter == 'f' || letter == 'F')
            {
                text.Append(TimePattern.Fraction(fraction, count, letter == 'F'));
            }
            else if (letter != '\0' && count <= (letter == 'd' ? 8 : 2))
            {
                int part = letter == 'd' ? value.Days
                    : letter == 'h' ? value.Hours
                    : letter == 'm' ? value.Minutes
                    : value.Seconds;
                text.Append(TimePattern.Padded(Math.Abs(part), count));
            }
            else
            {
                text.Append(literal ?? throw TimePattern.Malformed());
            }
        }

        return text.ToString();
    }

    public static ParseStatus Read(string text, string format, ref TimeSpan result)
    {
        var input = new TimeScanner(text.Trim());
        var parts = new long[5];
        bool isStandard = format == null || format.Length == 1;
        bool isNegative = isStandard && input.Take("-");
        if (!(isStandard ? ReadStandard(ref input, parts) : ReadCustom(ref input, format, parts)) || !input.IsAtEnd)
        {
            return ParseStatus.Malformed;
        }

        Int128 ticks = ((((Int128)parts[0] * 24 + parts[1]) * 60 + parts[2]) * 60 + parts[3]) * TimeSpan.TicksPerSecond
            + parts[4];
        ticks = isNegative ? -ticks : ticks;
        if (parts[1] > 23 || parts[2] > 59 || parts[3] > 59 || (long)ticks != ticks)
        {
            return ParseStatus.Overflow;
        }

        result = new TimeSpan((long)ticks);
        return ParseStatus.Done;
    }

    private static string Expand(string format, bool hasDays, bool hasFraction) => format switch
    {
        "" or "c" or "t" or "T" => (hasDays ? @"d\." : "") + @"hh\:mm\:ss" + (hasFraction ? @"\.fffffff" : ""),
        "g" => (hasDays ? @"d\:" : "") + @"h\:mm\:ss" + (hasFraction ? @"\.FFFFFFF" : ""),
        "G" => @"d\:hh\:mm\:ss\.fffffff",
        _ => throw TimePattern.Malformed(),
    };

    // The parts are days, hours, minutes, seconds and ticks.
    private static bool ReadStandard(ref TimeScanner input, long[] parts)
    {
        if (!input.Number(1, 9, out int first))
        {
            return false;
        }

        bool hasDays = input.Take(".");
        int count = 1;
        parts[0] = first;
        for (bool more = hasDays || input.Take(":"); more && count < 4; more = count < 4 && input.Take(":"))
        {
            if (!input.Number(1, 9, out int next))
            {
                return false;
            }

            parts[count++] = next;
        }

        // Without a sign of days the first number is hours, unless it is too many for that and seconds follow.
        if (!hasDays && (count == 2 || (count == 3 && first <= 23)))
        {
            Array.Copy(parts, 0, parts, 1, count++);
            parts[0] = 0;
        }

        int ticks = 0;
        bool isValid = count != 2 && (count < 4 || !input.Take(".") || input.Fraction(1, 7, out ticks));
        parts[4] = ticks;
        return isValid;
    }

    private static bool ReadCustom(ref TimeScanner input, string format, long[] parts)
    {
        for (var pattern = new TimePattern(format);
            pattern.Next(Letters, out char letter, out int count, out string literal);)
        {
            int value = 0;
            bool isRead = letter == '\0' ? literal != null && input.Take(literal)
                : letter == 'f' || letter == 'F' ? input.Fraction(letter == 'f' ? count : 0, count, out value)
                : input.Number(count, letter == 'd' ? 8 : 2, out value);
            if (!isRead)
            {
                return false;
            }

            parts[Math.Min((uint)Letters.IndexOf(letter), 4)] += value;
        }

        return true;
    }
}
