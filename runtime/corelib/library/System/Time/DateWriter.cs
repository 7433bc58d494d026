using System.Globalization;
using System.Text;

namespace System;

/// <summary>Writes dates and times as the invariant culture does.</summary>
internal static class DateWriter
{
    public const string Letters = "dMyhHmsfFtzKg";

    /// <summary>The custom format that a standard one stands for.</summary>
    public static string Expand(string format) => format.Length > 1 ? format : format switch
    {
        "d" => "MM/dd/yyyy",
        "D" => "dddd, dd MMMM yyyy",
        "t" => "HH:mm",
        "T" => "HH:mm:ss",
        "f" => "dddd, dd MMMM yyyy HH:mm",
        "F" or "U" => "dddd, dd MMMM yyyy HH:mm:ss",
        "g" => "MM/dd/yyyy HH:mm",
        "" or "G" => "MM/dd/yyyy HH:mm:ss",
        "m" or "M" => "MMMM dd",
        "y" or "Y" => "yyyy MMMM",
        "o" or "O" => "yyyy-MM-ddTHH:mm:ss.fffffffK",
        "r" or "R" => "ddd, dd MMM yyyy HH:mm:ss 'GMT'",
        "s" => "yyyy-MM-ddTHH:mm:ss",
        "u" => "yyyy-MM-dd HH:mm:ss'Z'",
        _ => throw TimePattern.Malformed(),
    };

    /// <summary>Writes half of a date and time, refusing a format that has a field of the other half.</summary>
    public static string WritePart(DateTime value, string format, string absent)
    {
        foreach (TimePart part in TimePattern.PartsOf(Expand(format), Letters))
        {
            if (part.Text == null && absent.Contains(part.Letter))
            {
                throw TimePattern.Malformed();
            }
        }

        return Write(value, null, format);
    }

    public static string Write(DateTime value, TimeSpan? offset, string format)
    {
        format = Expand(format);
        var text = new TextBuffer(format.Length + TextBuffer.UsualHoleLength);
        Write(ref text, value, offset, format);
        return text.ToString();
    }

    /// <summary>Writes in a custom format.</summary>
    public static void Write(ref TextBuffer text, DateTime value, TimeSpan? offset, string format)
    {
        var (year, month, day) = value;
        foreach (TimePart part in TimePattern.PartsOf(format, Letters))
        {
            if (part.Text != null)
            {
                part.WriteText(ref text);
                continue;
            }

            int number = part.Letter switch
            {
                'd' when part.Count <= 2 => day,
                'M' when part.Count <= 2 => month,
                'y' => part.Count <= 2 ? year % 100 : year,
                'h' => (value.Hour + 11) % 12 + 1,
                'H' => value.Hour,
                'm' => value.Minute,
                's' => value.Second,
                _ => -1,
            };
            if (number >= 0)
            {
                TimePattern.WritePadded(ref text, number, part.Letter == 'y' ? part.Count : Math.Min(part.Count, 2));
            }
            else
            {
                WriteField(ref text, value, offset, part);
            }
        }
    }

    private static void WriteField(ref TextBuffer text, DateTime value, TimeSpan? offset, TimePart part)
    {
        if (part.Letter is 'f' or 'F')
        {
            // A fraction with no digits takes its point with it.
            int start = text.Length;
            TimePattern.WriteFraction(ref text, (int)(value.Ticks % TimeSpan.TicksPerSecond), part);
            text.Truncate(text.Length == start && text.AsSpan() is [.., '.'] ? start - 1 : text.Length);
        }
        else if (part.Letter == 'K' && offset == null && value.Kind != DateTimeKind.Local)
        {
            text.Append(value.Kind == DateTimeKind.Utc ? "Z" : "");
        }
        else if (part.Letter is 'K' or 'z')
        {
            WriteZone(ref text, offset ?? new DateTimeOffset(value).Offset, part.Letter == 'K' ? 3 : part.Count);
        }
        else
        {
            text.Append(NameOf(value, part.Letter, part.Count));
        }
    }

    private static string NameOf(DateTime value, char letter, int count)
    {
        DateTimeFormatInfo names = DateTimeFormatInfo.InvariantInfo;
        return letter switch
        {
            'd' => count == 3 ? names.GetAbbreviatedDayName(value.DayOfWeek) : names.GetDayName(value.DayOfWeek),
            'M' => count == 3 ? names.GetAbbreviatedMonthName(value.Month) : names.GetMonthName(value.Month),
            't' => (value.Hour < 12 ? names.AMDesignator : names.PMDesignator).Substring(0, Math.Min(count, 2)),
            _ => "A.D.",
        };
    }

    private static void WriteZone(ref TextBuffer text, TimeSpan offset, int count)
    {
        text.Append(offset.Ticks < 0 ? '-' : '+');
        TimePattern.WritePadded(ref text, Math.Abs(offset.Hours), Math.Min(count, 2));
        if (count > 2)
        {
            text.Append(':');
            TimePattern.WritePadded(ref text, Math.Abs(offset.Minutes), 2);
        }
    }
}
