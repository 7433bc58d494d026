using System.Globalization;

namespace System;

/// <summary>A time of day. Arithmetic wraps at midnight.</summary>
public readonly partial struct TimeOnly
{
    private const long Day = TimeSpan.TicksPerDay;

    public TimeOnly(long ticks)
    {
        if ((ulong)ticks >= Day)
        {
            Throw.OutOfRange("ticks", "Ticks must be between 0 and and TimeOnly.MaxValue.Ticks.");
        }

        Ticks = ticks;
    }

    public TimeOnly(int hour, int minute, int second = 0, int millisecond = 0, int microsecond = 0)
    {
        if ((uint)hour > 23 || (uint)minute > 59 || (uint)second > 59 || (uint)millisecond > 999
            || (uint)microsecond > 999)
        {
            Throw.OutOfRange(null, "Hour, Minute, and Second parameters describe an un-representable DateTime.");
        }

        Ticks = (((hour * 60L + minute) * 60 + second) * 1000 + millisecond) * TimeSpan.TicksPerMillisecond
            + microsecond * TimeSpan.TicksPerMicrosecond;
    }

    public static TimeOnly MinValue => default;
    public static TimeOnly MaxValue => new TimeOnly(Day - 1);

    public long Ticks { get; }
    public int Hour => ToTimeSpan().Hours;
    public int Minute => ToTimeSpan().Minutes;
    public int Second => ToTimeSpan().Seconds;
    public int Millisecond => ToTimeSpan().Milliseconds;
    public int Microsecond => ToTimeSpan().Microseconds;
    public int Nanosecond => ToTimeSpan().Nanoseconds;

    public static TimeOnly FromTimeSpan(TimeSpan timeSpan) => new TimeOnly(timeSpan.Ticks);
    public static TimeOnly FromDateTime(DateTime dateTime) => FromTimeSpan(dateTime.TimeOfDay);
    public static TimeSpan operator -(TimeOnly t1, TimeOnly t2) => t1.Add(-t2.ToTimeSpan()).ToTimeSpan();

    public TimeSpan ToTimeSpan() => new TimeSpan(Ticks);
    public TimeOnly Add(TimeSpan value) => Add(value, out _);
    public TimeOnly AddHours(double value) => Add(TimeSpan.FromHours(value));
    public TimeOnly AddMinutes(double value) => Add(TimeSpan.FromMinutes(value));
    public bool IsBetween(TimeOnly start, TimeOnly end) => this - start < end - start;
    public string ToShortTimeString() => Format("t");
    public string ToLongTimeString() => Format("T");

    public TimeOnly AddHours(double value, out int wrappedDays) => Add(TimeSpan.FromHours(value), out wrappedDays);

    public TimeOnly AddMinutes(double value, out int wrappedDays) => Add(TimeSpan.FromMinutes(value), out wrappedDays);

    public void Deconstruct(out int hour, out int minute) => (hour, minute) = (Hour, Minute);

    public void Deconstruct(out int hour, out int minute, out int second) =>
        (hour, minute, second) = (Hour, Minute, Second);

    public void Deconstruct(out int hour, out int minute, out int second, out int millisecond) =>
        (hour, minute, second, millisecond) = (Hour, Minute, Second, Millisecond);

    public TimeOnly Add(TimeSpan value, out int wrappedDays)
    {
        long ticks = Ticks + value.Ticks % Day + Day;
        wrappedDays = value.Days + (int)(ticks / Day) - 1;
        return new TimeOnly(ticks % Day);
    }

    private static string Expand(string format) => format switch
    {
        "" => "t",
        "o" or "O" => "HH:mm:ss.fffffff",
        "r" or "R" => "T",
        _ => format,
    };

    private string Format(string format) => DateWriter.WritePart(new DateTime(Ticks), Expand(format), "dMyzK");

    private static ParseStatus Read(string text, string format, DateTimeStyles styles, ref TimeOnly result)
    {
        styles |= DateTimeStyles.NoCurrentDateDefault;
        bool isValid = DateReader.Read(text, Expand(format), styles, out DateTime written, out _)
            && written.Ticks < Day;
        result = isValid ? new TimeOnly(written.Ticks) : default;
        return isValid ? ParseStatus.Done : ParseStatus.Malformed;
    }
}
