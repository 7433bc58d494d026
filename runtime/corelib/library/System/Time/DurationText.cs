using System.Text;

namespace System;

/// <summary>Writes and reads a <see cref="TimeSpan"/>.</summary>
internal static class DurationText
{
    private const string Letters = "dhmsfF";

    public static string Write(TimeSpan value, string format)
    {
        int fraction = (int)Math.Abs(value.Ticks % TimeSpan.TicksPerSecond);
        var text = new TextBuffer(2 * TextBuffer.UsualHoleLength);
        if (format.Length <= 1)
        {
            text.Append(value.Ticks < 0 ? "-" : "");
            format = Expand(format, value.Days != 0, fraction != 0);
        }

        foreach (TimePart part in TimePattern.PartsOf(format, Letters))
        {
            if (part.Letter is 'f' or 'F')
            {
                TimePattern.WriteFraction(ref text, fraction, part);
            }
            else if (part.Text == null && part.Count <= (part.Letter == 'd' ? 8 : 2))
            {
                int number = part.Letter == 'd' ? value.Days
                    : part.Letter == 'h' ? value.Hours
                    : part.Letter == 'm' ? value.Minutes
                    : value.Seconds;
                TimePattern.WritePadded(ref text, Math.Abs(number), part.Count);
            }
            else
            {
                (part.IsQuoted ? part : throw TimePattern.Malformed()).WriteText(ref text);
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
        "" or "c" or "t" or "T" => hasFraction
            ? hasDays ? @"d\.hh\:mm\:ss\.fffffff" : @"hh\:mm\:ss\.fffffff"
            : hasDays ? @"d\.hh\:mm\:ss" : @"hh\:mm\:ss",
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
        foreach (var (letter, count, text, isQuoted) in TimePattern.PartsOf(format, Letters))
        {
            int value = 0;
            bool isRead = letter == '\0' ? isQuoted && input.Take(text)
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
