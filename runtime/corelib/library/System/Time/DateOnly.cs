using System.Globalization;

namespace System;

/// <summary>A date of the Gregorian calendar.</summary>
public readonly partial struct DateOnly
{
    public DateOnly(int year, int month, int day)
    {
        if (!DateTime.IsDate(year, month, day))
        {
            Throw.OutOfRange(null, "Year, Month, and Day parameters describe an un-representable DateTime.");
        }

        DayNumber = DateTime.DayNumberOf(year, month, day);
    }

    private DateOnly(DateTime dateTime) => DayNumber = dateTime.DayNumber;

    public static DateOnly MinValue => default;
    public static DateOnly MaxValue => new DateOnly(DateTime.MaxValue);

    public int DayNumber { get; }
    public int Year => Midnight.Year;
    public int Month => Midnight.Month;
    public int Day => Midnight.Day;
    public int DayOfYear => Midnight.DayOfYear;
    public DayOfWeek DayOfWeek => Midnight.DayOfWeek;

    private DateTime Midnight => new DateTime(this, default);

    public static DateOnly FromDateTime(DateTime dateTime) => new DateOnly(dateTime);
    public static DateOnly FromDayNumber(int dayNumber) => MinValue.AddDays(dayNumber);

    public DateOnly AddDays(int value) => new DateOnly(Midnight.AddDays(value));
    public DateOnly AddMonths(int value) => new DateOnly(Midnight.AddMonths(value));
    public DateOnly AddYears(int value) => new DateOnly(Midnight.AddYears(value));

    public DateTime ToDateTime(TimeOnly time, DateTimeKind kind = DateTimeKind.Unspecified) =>
        new DateTime(this, time, kind);

    public string ToShortDateString() => Format("d");
    public string ToLongDateString() => Format("D");

    public void Deconstruct(out int year, out int month, out int day) =>
        Midnight.Deconstruct(out year, out month, out day);

    private static string Expand(string format) => format switch
    {
        "" => "d",
        "o" or "O" => "yyyy-MM-dd",
        "r" or "R" => "ddd, dd MMM yyyy",
        _ => format,
    };

    private string Format(string format) => DateWriter.WritePart(Midnight, Expand(format), "hHmsfFtzK");

    private static ParseStatus Read(string text, string format, DateTimeStyles styles, ref DateOnly result)
    {
        bool isValid = DateReader.Read(text, Expand(format), styles, out DateTime written, out _)
            && written == written.Date;
        result = isValid ? new DateOnly(written) : default;
        return isValid ? ParseStatus.Done : ParseStatus.Malformed;
    }
}
