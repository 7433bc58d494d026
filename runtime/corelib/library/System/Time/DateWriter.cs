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
        TextBuffer text = default;
        for (var pattern = new TimePattern(Expand(format));
            pattern.Next(Letters, out char letter, out int count, out string literal);)
        {
            string part = letter != '\0' ? Field(value, offset, letter, count) : literal ?? pattern.Bare.ToString();

            // A fraction with no digits takes its point with it.
            if (letter == 'F' && part == "" && text.Length > 0 && text.AsSpan()[text.Length - 1] == '.')
            {
                text.Truncate(text.Length - 1);
            }

            text.Append(part);
        }

        return text.ToString();
    }

    private static string Field(DateTime value, TimeSpan? offset, char letter, int count)
    {
        DateTimeFormatInfo names = DateTimeFormatInfo.InvariantInfo;
        int width = Math.Min(count, 2);
        return letter switch
        {
            'd' when count > 2 =>
                count == 3 ? names.GetAbbreviatedDayName(value.DayOfWeek) : names.GetDayName(value.DayOfWeek),
            'M' when count > 2 =>
                count == 3 ? names.GetAbbreviatedMonthName(value.Month) : names.GetMonthName(value.Month),
            'd' => TimePattern.Padded(value.Day, count),
            'M' => TimePattern.Padded(value.Month, count),
            'y' => TimePattern.Padded(count <= 2 ? value.Year % 100 : value.Year, count),
            'h' => TimePattern.Padded((value.Hour + 11) % 12 + 1, width),
            'H' => TimePattern.Padded(value.Hour, width),
            'm' => TimePattern.Padded(value.Minute, width),
            's' => TimePattern.Padded(value.Second, width),
            'f' or 'F' => TimePattern.Fraction((int)(value.Ticks % TimeSpan.TicksPerSecond), count, letter == 'F'),
            't' => (value.Hour < 12 ? names.AMDesignator : names.PMDesignator).Substring(0, width),
            'g' => "A.D.",
            'K' when offset == null && value.Kind != DateTimeKind.Local => value.Kind == DateTimeKind.Utc ? "Z" : "",
            _ => Zone(offset ?? new DateTimeOffset(value).Offset, letter == 'K' ? 3 : count),
        };
    }

    private static string Zone(TimeSpan offset, int count) => (offset.Ticks < 0 ? "-" : "+")
        + TimePattern.Padded(Math.Abs(offset.Hours), Math.Min(count, 2))
        + (count > 2 ? ":" + TimePattern.Padded(Math.Abs(offset.Minutes), 2) : "");
}
