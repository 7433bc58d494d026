using System.Globalization;

namespace System;

/// <summary>A moment, as a clock that is a known time ahead of UTC shows it.</summary>
public readonly partial struct DateTimeOffset
{
    public DateTimeOffset(DateTime dateTime)
        : this(dateTime.Ticks, dateTime.Kind == DateTimeKind.Utc ? default : TimeZoneInfo.Local.GetUtcOffset(dateTime))
    {
    }

    public DateTimeOffset(DateTime dateTime, TimeSpan offset) : this(dateTime.Ticks, offset)
    {
        if (dateTime.Kind != DateTimeKind.Unspecified && offset != new DateTimeOffset(dateTime).Offset)
        {
            Throw.Argument("The UTC Offset of the dateTime parameter does not match the offset argument.", "offset");
        }
    }

    public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, TimeSpan offset)
        : this(year, month, day, hour, minute, second, 0, offset)
    {
    }

    public DateTimeOffset(
        int year, int month, int day, int hour, int minute, int second, int millisecond, TimeSpan offset)
        : this(new DateTime(year, month, day, hour, minute, second, millisecond).Ticks, offset)
    {
    }

    public DateTimeOffset(DateOnly date, TimeOnly time, TimeSpan offset) : this(new DateTime(date, time).Ticks, offset)
    {
    }

    public DateTimeOffset(long ticks, TimeSpan offset)
    {
        if (offset.Ticks % TimeSpan.TicksPerMinute != 0)
        {
            Throw.Argument("Offset must be specified in whole minutes.", "offset");
        }

        if (Math.Abs(offset.TotalHours) > 14)
        {
            Throw.OutOfRange("offset", "Offset must be within plus or minus 14 hours.");
        }

        UtcTicks = new DateTime(new DateTime(ticks).Ticks - offset.Ticks).Ticks;
        Offset = offset;
    }

    public static DateTimeOffset MinValue => default;
    public static DateTimeOffset MaxValue => new DateTimeOffset(DateTime.MaxTicks, default);
    public static DateTimeOffset UnixEpoch => DateTime.UnixEpoch;
    public static DateTimeOffset UtcNow => DateTime.UtcNow;
    public static DateTimeOffset Now => UtcNow.ToLocalTime();

    public long UtcTicks { get; }
    public TimeSpan Offset { get; }
    public long Ticks => UtcTicks + Offset.Ticks;
    public DateTime DateTime => new DateTime(Ticks);
    public DateTime UtcDateTime => new DateTime(UtcTicks, DateTimeKind.Utc);
    public DateTime LocalDateTime => UtcDateTime.ToLocalTime();
    public DateTime Date => DateTime.Date;
    public TimeSpan TimeOfDay => DateTime.TimeOfDay;
    public DayOfWeek DayOfWeek => DateTime.DayOfWeek;
    public int DayOfYear => DateTime.DayOfYear;
    public int Year => DateTime.Year;
    public int Month => DateTime.Month;
    public int Day => DateTime.Day;
    public int Hour => DateTime.Hour;
    public int Minute => DateTime.Minute;
    public int Second => DateTime.Second;
    public int Millisecond => DateTime.Millisecond;
    public int Microsecond => DateTime.Microsecond;
    public int Nanosecond => DateTime.Nanosecond;
    public int TotalOffsetMinutes => (int)Offset.TotalMinutes;

    public static DateTimeOffset FromUnixTimeSeconds(long seconds) => UnixEpoch.AddSeconds(seconds);

    public static DateTimeOffset FromUnixTimeMilliseconds(long milliseconds) => UnixEpoch.AddMilliseconds(milliseconds);

    public static implicit operator DateTimeOffset(DateTime dateTime) => new DateTimeOffset(dateTime);

    public static DateTimeOffset operator +(DateTimeOffset moment, TimeSpan timeSpan) =>
        moment.AddTicks(timeSpan.Ticks);

    public static DateTimeOffset operator -(DateTimeOffset moment, TimeSpan timeSpan) =>
        moment.AddTicks(-timeSpan.Ticks);

    public static TimeSpan operator -(DateTimeOffset left, DateTimeOffset right) =>
        left.UtcDateTime - right.UtcDateTime;

    public DateTimeOffset Add(TimeSpan timeSpan) => this + timeSpan;
    public DateTimeOffset Subtract(TimeSpan value) => this - value;
    public TimeSpan Subtract(DateTimeOffset value) => this - value;
    public DateTimeOffset AddTicks(long ticks) => new DateTimeOffset(DateTime.AddTicks(ticks), Offset);
    public DateTimeOffset AddMonths(int months) => new DateTimeOffset(DateTime.AddMonths(months), Offset);
    public DateTimeOffset AddYears(int years) => new DateTimeOffset(DateTime.AddYears(years), Offset);
    public DateTimeOffset ToOffset(TimeSpan offset) => new DateTimeOffset(UtcTicks + offset.Ticks, offset);
    public DateTimeOffset ToUniversalTime() => ToOffset(default);
    public DateTimeOffset ToLocalTime() => ToOffset(TimeZoneInfo.LocalOffsetAt(UtcTicks));
    public long ToUnixTimeSeconds() => UnixTime(TimeSpan.TicksPerSecond);
    public long ToUnixTimeMilliseconds() => UnixTime(TimeSpan.TicksPerMillisecond);
    public bool EqualsExact(DateTimeOffset other) => this == other && Offset == other.Offset;

    public static DateTimeOffset FromFileTime(long fileTime) => DateTime.FromFileTime(fileTime);

    public long ToFileTime() => UtcDateTime.ToFileTimeUtc();

    public void Deconstruct(out DateOnly date, out TimeOnly time, out TimeSpan offset) =>
        ((date, time), offset) = (DateTime, Offset);

    private long UnixTime(long unit) => UtcTicks / unit - DateTime.UnixTicks / unit;

    private string Format(string format) => format is "u" or "r" or "R"
        ? UtcDateTime.ToString(format)
        : DateWriter.Write(DateTime, Offset, format == "" ? "MM/dd/yyyy HH:mm:ss zzz" : format);

    private static ParseStatus Read(string text, string format, DateTimeStyles styles, ref DateTimeOffset result)
    {
        if (!DateReader.Read(text, format, styles, out DateTime written, out TimeSpan? given))
        {
            return ParseStatus.Malformed;
        }

        TimeSpan offset = given
            ?? ((styles & DateTimeStyles.AssumeUniversal) != 0 ? default : TimeZoneInfo.Local.GetUtcOffset(written));
        if ((ulong)(written.Ticks - offset.Ticks) > DateTime.MaxTicks)
        {
            return ParseStatus.Malformed;
        }

        result = new DateTimeOffset(written, offset).ToOffset(
            (styles & DateTimeStyles.AdjustToUniversal) != 0 ? default : offset);
        return ParseStatus.Done;
    }
}
