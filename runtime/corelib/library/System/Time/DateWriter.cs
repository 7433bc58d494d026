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
        for (var pattern = new TimePattern(Expand(format)); pattern.Next(absent, out char letter, out _, out _);)
        {
            if (letter != '\0')
            {
                throw TimePattern.Malformed();
            }
        }

        return Write(value, null, format);
    }

    public static string Write(DateTime value, TimeSpan? offset, string format)
    {
        format = Expand(format);
        var text = new TextBuffer(format.Length);
        var pattern = new TimePattern(format);
        while (pattern.Next(Letters, out char letter, out int count, out string literal))
        {
            if (letter == '\0' && literal == null)
            {
                text.Append(pattern.Bare);
            }
            else if (NumberIn(value, letter, count) is int number and >= 0)
            {
                int width = Math.Max(letter == 'y' ? count : Math.Min(count, 2), NumberFormatting.LengthOf(number));
                NumberFormatting.WriteInteger(number, text.Extend(width));
            }
            else
            {
                string part = literal ?? Field(value, offset, letter, count);

                // A fraction with no digits takes its point with it.
                if (letter == 'F' && part == "" && text.AsSpan() is [.., '.'])
                {
                    text.Truncate(text.Length - 1);
                }

                text.Append(part);
            }
        }

        return text.ToString();
    }

    /// <summary>The value of a field that is a plain number, or else -1.</summary>
    private static int NumberIn(DateTime value, char letter, int count) => letter switch
    {
        'd' when count <= 2 => value.Day,
        'M' when count <= 2 => value.Month,
        'y' => count <= 2 ? value.Year % 100 : value.Year,
        'h' => (value.Hour + 11) % 12 + 1,
        'H' => value.Hour,
        'm' => value.Minute,
        's' => value.Second,
        _ => -1,
    };

    private static string Field(DateTime value, TimeSpan? offset, char letter, int count)
    {
        DateTimeFormatInfo names = DateTimeFormatInfo.InvariantInfo;
        return letter switch
        {
            'd' => count == 3 ? names.GetAbbreviatedDayName(value.DayOfWeek) : names.GetDayName(value.DayOfWeek),
            'M' => count == 3 ? names.GetAbbreviatedMonthName(value.Month) : names.GetMonthName(value.Month),
            'f' or 'F' => TimePattern.Fraction((int)(value.Ticks % TimeSpan.TicksPerSecond), count, letter == 'F'),
            't' => (value.Hour < 12 ? names.AMDesignator : names.PMDesignator).Substring(0, Math.Min(count, 2)),
            'g' => "A.D.",
            'K' when offset == null && value.Kind != DateTimeKind.Local => value.Kind == DateTimeKind.Utc ? "Z" : "",
            _ => Zone(offset ?? new DateTimeOffset(value).Offset, letter == 'K' ? 3 : count),
        };
    }

    private static string Zone(TimeSpan offset, int count) => (offset.Ticks < 0 ? "-" : "+")
        + TimePattern.Padded(Math.Abs(offset.Hours), Math.Min(count, 2))
        + (count > 2 ? ":" + TimePattern.Padded(Math.Abs(offset.Minutes), 2) : "");
}
