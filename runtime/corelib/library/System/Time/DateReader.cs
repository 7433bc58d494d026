using System.Globalization;

namespace System;

/// <summary>
/// Reads dates and times as the invariant culture writes them: in a given format, or in any usual one.
/// </summary>
internal sealed class DateReader
{
    private const int Missing = -1;

    private TimeScanner input;
    private int year = Missing;
    private int month = Missing;
    private int day = Missing;
    private int weekday = Missing;
    private int hour = Missing;
    private int minute;
    private int second;
    private int ticks;
    private bool? isAfternoon;
    private TimeSpan? offset;

    private static DateTimeFormatInfo Names => DateTimeFormatInfo.InvariantInfo;

    public static bool Read(string text, string format, DateTimeStyles styles, out DateTime value, out TimeSpan? offset)
    {
        bool skipsSpaces = format == null || (styles & DateTimeStyles.AllowWhiteSpaces) != 0;
        var reader = new DateReader { input = new TimeScanner(skipsSpaces ? text.Trim() : text) };
        bool isRead = format == null ? reader.ReadAny() : reader.ReadExact(DateWriter.Expand(format), skipsSpaces);
        value = default;
        offset = reader.offset;
        return isRead && reader.input.IsAtEnd && reader.Assemble(styles, ref value);
    }

    /// <summary>The error for a text that is not a date, a time or a duration.</summary>
    public static FormatException Refusal(string text, string type, bool wasInAnyFormat)
    {
        type = type == nameof(DateTimeOffset) ? nameof(DateTime) : type;
        var reader = new DateReader { input = new TimeScanner(text) };
        return new(wasInAnyFormat && type == nameof(DateTime) && !reader.ReadAny() && char.IsLetter(reader.input.Next)
            ? $"The string '{text}' was not recognized as a valid DateTime. There is an unknown word starting at "
                + $"index '{reader.input.Position}'."
            : $"String '{text}' was not recognized as a valid {type}.");
    }

    private static int FullYear(int twoDigits) => twoDigits + (twoDigits < 50 ? 2000 : 1900);

    private bool Assemble(DateTimeStyles styles, ref DateTime value)
    {
        if (year == Missing)
        {
            DateTime today = (styles & DateTimeStyles.NoCurrentDateDefault) != 0 ? default : DateTime.Today;
            year = today.Year;
            (month, day) = month == Missing && day == Missing ? (today.Month, today.Day) : (month, day);
        }

        month = month == Missing ? 1 : month;
        day = day == Missing ? 1 : day;
        hour = Math.Max(hour, 0);
        if (!DateTime.IsDate(year, month, day) || hour > (isAfternoon == false ? 12 : 23) || minute > 59 || second > 59)
        {
            return false;
        }

        hour = isAfternoon == null ? hour : hour % 12 + (isAfternoon == true ? 12 : 0);
        value = new DateTime(year, month, day, hour, minute, second).AddTicks(ticks);
        return weekday == Missing || weekday == (int)value.DayOfWeek;
    }

    private bool ReadExact(string format, bool skipsSpaces)
    {
        foreach (var (letter, count, text, isQuoted) in TimePattern.PartsOf(format, DateWriter.Letters))
        {
            if (skipsSpaces)
            {
                input.SkipWhiteSpace();
            }

            bool isRead = letter != '\0' ? ReadField(letter, count)
                : isQuoted ? input.Take(text)
                : text == "Z" ? ReadZone()
                : input.Take(text) || (text == " " && skipsSpaces) || (text == "." && format.Contains(".F"));
            if (!isRead)
            {
                return false;
            }
        }

        return true;
    }

    private bool ReadField(char letter, int count)
    {
        int fewest = Math.Min(count, 2);
        if (letter == 'y')
        {
            bool isRead = input.Number(count, count <= 2 ? 2 : Math.Max(count, 4), out year);
            year = count <= 2 ? FullYear(year) : year;
            return isRead;
        }

        return letter switch
        {
            'd' when count > 2 => input.TakeAny(count == 3 ? Names.AbbreviatedDayNames : Names.DayNames, out weekday),
            'M' when count > 2 => ReadMonth(count == 3 ? Names.AbbreviatedMonthNames : Names.MonthNames),
            'd' => input.Number(fewest, 2, out day),
            'M' => input.Number(fewest, 2, out month),
            'h' => input.Number(fewest, 2, out hour) && hour <= 12 && (isAfternoon ??= false) != null,
            'H' => input.Number(fewest, 2, out hour),
            'm' => input.Number(fewest, 2, out minute),
            's' => input.Number(fewest, 2, out second),
            'f' or 'F' => input.Fraction(letter == 'f' ? count : 0, count, out ticks),
            't' => ReadHalfOfDay(fewest),
            'g' => input.Take("A.D."),
            'K' => input.Next is not ('Z' or '+' or '-') || ReadZone(),
            _ => ReadZone(),
        };
    }

    // Collects the numbers of the date as they come, with their widths; a number before a colon starts the time.
    private bool ReadAny()
    {
        Span<int> numbers = stackalloc int[3];
        int count = 0;
        int yearAt = Missing;
        while (!input.IsAtEnd)
        {
            int start = input.Position;
            if (!input.Number(1, 4, out int number))
            {
                if (!ReadWord())
                {
                    return false;
                }

                continue;
            }

            bool isYear = input.Position - start > 2;
            input.SkipWhiteSpace();
            if (hour == Missing && !isYear && (input.Next == ':' || ReadHalfOfDay(2)))
            {
                if (!ReadTime(number))
                {
                    return false;
                }
            }
            else if (count == numbers.Length
                || (isYear && char.IsAsciiDigit(input.Next) && input.Position - start == 4))
            {
                return false;
            }
            else
            {
                yearAt = isYear ? count : yearAt;
                numbers[count++] = number;
            }
        }

        return count == 0 ? hour != Missing && month == Missing : PlaceNumbers(numbers.Slice(0, count), yearAt);
    }

    private bool PlaceNumbers(Span<int> numbers, int yearAt)
    {
        int parts = numbers.Length + (month == Missing ? 0 : 1);
        int last = numbers.Length - 1;
        for (int index = 0; index <= last; index++)
        {
            if (index == yearAt || (yearAt == Missing && parts == 3 && index == last))
            {
                year = index == yearAt ? numbers[index] : FullYear(numbers[index]);
            }
            else if (month == Missing)
            {
                month = numbers[index];
            }
            else
            {
                day = numbers[index];
            }
        }

        return parts == 2 || parts == 3;
    }

    private bool ReadTime(int hours)
    {
        hour = hours;
        return !input.Take(":") || (input.Number(1, 2, out minute) && (!input.Take(":") || ReadSeconds()));
    }

    private bool ReadSeconds() =>
        input.Number(1, 2, out second) && (!input.Take(".") || input.Fraction(1, 30, out ticks));

    private bool ReadWord()
    {
        if (hour != Missing && offset == null && char.ToUpperInvariant(input.Next) is 'Z' or 'G' or 'U' or '+' or '-')
        {
            return ReadZone();
        }

        // A letter T that a digit follows starts the time, and is no name.
        bool isSeparator = input.Next is ' ' or ',' || (input.Next is '-' or '/' or '.' && input.Position > 0);
        if (isSeparator || (input.Next is 'T' or 't' && input.IsBeforeDigit))
        {
            input.Position++;
            return true;
        }

        if (input.TakeAny(Names.DayNames, out int found) || input.TakeAny(Names.AbbreviatedDayNames, out found))
        {
            weekday = found;
            return true;
        }

        return (month == Missing && (ReadMonth(Names.MonthNames) || ReadMonth(Names.AbbreviatedMonthNames)))
            || ReadHalfOfDay(2);
    }

    private bool ReadMonth(string[] monthNames)
    {
        bool isRead = input.TakeAny(monthNames, out int index);
        month = isRead ? index + 1 : month;
        return isRead;
    }

    private bool ReadHalfOfDay(int width)
    {
        bool isMorning = input.Take(width == 1 ? "A" : "AM");
        bool isRead = isMorning || input.Take(width == 1 ? "P" : "PM");
        isAfternoon = isRead ? !isMorning : isAfternoon;
        return isRead;
    }

    private bool ReadZone()
    {
        bool isRead = input.Zone(out TimeSpan zone);
        offset = zone;
        return isRead;
    }
}
