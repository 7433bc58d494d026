using System.Diagnostics;
using System.Globalization;

namespace System;

/// <summary>A date of the Gregorian calendar and a time of day, in ticks since the year 1 began.</summary>
public readonly partial struct DateTime
{
    internal const long MaxTicks = 3155378975999999999;
    internal const long UnixTicks = 621355968000000000;

    private const int DaysIn400Years = 146097;

    // Years are reckoned from March, so that a leap day is the last of its year. January 1 of year 1 is this far in.
    private const int DaysFromMarch = 306;

    // The ticks, with the kind in the top two bits.
    private readonly ulong bits;

    public DateTime(long ticks, DateTimeKind kind = DateTimeKind.Unspecified)
    {
        if ((ulong)ticks > MaxTicks)
        {
            Throw.OutOfRange("ticks", "Ticks must be between DateTime.MinValue.Ticks and DateTime.MaxValue.Ticks.");
        }

        bits = (ulong)ticks | ((ulong)kind << 62);
    }

    public DateTime(int year, int month, int day) : this(year, month, day, 0, 0, 0)
    {
    }

    public DateTime(int year, int month, int day, int hour, int minute, int second, DateTimeKind kind)
        : this(year, month, day, hour, minute, second, 0, kind)
    {
    }

    public DateTime(
        int year, int month, int day, int hour, int minute, int second, int millisecond = 0, DateTimeKind kind = 0)
        : this(new DateOnly(year, month, day), new TimeOnly(hour, minute, second, millisecond), kind)
    {
    }

    public DateTime(
        int year, int month, int day, int hour, int minute, int second, int millisecond, int microsecond,
        DateTimeKind kind = DateTimeKind.Unspecified)
        : this(new DateOnly(year, month, day), new TimeOnly(hour, minute, second, millisecond, microsecond), kind)
    {
    }

    public DateTime(int year, int month, int day, Calendar calendar) : this(year, month, day)
    {
    }

    public DateTime(DateOnly date, TimeOnly time, DateTimeKind kind = DateTimeKind.Unspecified)
        : this(date.DayNumber * TimeSpan.TicksPerDay + time.Ticks, kind)
    {
    }

    public static DateTime MinValue => default;
    public static DateTime MaxValue => new DateTime(MaxTicks);
    public static DateTime UnixEpoch => new DateTime(UnixTicks, DateTimeKind.Utc);
    public static DateTime UtcNow => UnixEpoch.AddTicks(Clock.UnixTicks());
    public static DateTime Now => UtcNow.ToLocalTime();
    public static DateTime Today => Now.Date;

    public long Ticks => (long)(bits << 2 >> 2);
    public DateTimeKind Kind => (DateTimeKind)(bits >> 62);
    public DateTime Date => AddTicks(-TimeOfDay.Ticks);
    public TimeSpan TimeOfDay => new TimeSpan(Ticks - DayNumber * TimeSpan.TicksPerDay);
    public DayOfWeek DayOfWeek => (DayOfWeek)((DayNumber + 1) % 7);
    public int DayOfYear => DayNumber - DayNumberOf(Year, 1, 1) + 1;
    public int Year => Civil().Year;
    public int Month => Civil().Month;
    public int Day => Civil().Day;
    public int Hour => (int)((ulong)Ticks / TimeSpan.TicksPerHour % 24);
    public int Minute => (int)((ulong)Ticks / TimeSpan.TicksPerMinute % 60);
    public int Second => (int)((ulong)Ticks / TimeSpan.TicksPerSecond % 60);
    public int Millisecond => TimeOfDay.Milliseconds;
    public int Microsecond => TimeOfDay.Microseconds;
    public int Nanosecond => TimeOfDay.Nanoseconds;

    internal int DayNumber => (int)((ulong)Ticks / TimeSpan.TicksPerDay);

    public static bool IsLeapYear(int year) => DaysInMonth(year, 2) == 29;

    public static int DaysInMonth(int year, int month)
    {
        if (month is < 1 or > 12)
        {
            throw new ArgumentOutOfRangeException("month", month, "Month must be between one and twelve.");
        }

        if (year is < 1 or > 9999)
        {
            Throw.OutOfRange("year", "Year must be between 1 and 9999.");
        }

        // Long and short months alternate, and start again with August.
        return month == 2 ? DayNumberOf(year, 3, 1) - DayNumberOf(year, 2, 1) : 30 + ((month + (month >> 3)) & 1);
    }

    public static DateTime SpecifyKind(DateTime value, DateTimeKind kind) => new DateTime(value.Ticks, kind);

    public static DateTime operator +(DateTime d, TimeSpan t) => d.Moved(t.Ticks, "t");
    public static DateTime operator -(DateTime d, TimeSpan t) => d.Moved(-t.Ticks, "t");
    public static TimeSpan operator -(DateTime d1, DateTime d2) => new TimeSpan(d1.Ticks - d2.Ticks);

    public DateTime Add(TimeSpan value) => AddTicks(value.Ticks);
    public DateTime Subtract(TimeSpan value) => this - value;
    public TimeSpan Subtract(DateTime value) => this - value;
    public DateTime AddTicks(long value) => Moved(value, "value");
    public DateTime AddYears(int value) => AddMonths(Math.Clamp(value, -10000, 10000) * 12);

    public DateTime AddMonths(int months)
    {
        (int year, int month, int day) = Civil();
        long total = year * 12L + (month - 1) + months;
        (year, month) = ((int)(total / 12), (int)(total % 12) + 1);
        long days = year is >= 1 and <= 9999
            ? DayNumberOf(year, month, day <= 28 ? day : Math.Min(day, DaysInMonth(year, month)))
            : -1;
        return Moved((days - DayNumber) * TimeSpan.TicksPerDay, "months");
    }

    public bool IsDaylightSavingTime() => Kind != DateTimeKind.Utc && TimeZoneInfo.Local.IsDaylightSavingTime(this);

    public DateTime ToLocalTime() =>
        Kind == DateTimeKind.Local ? this : Shifted(TimeZoneInfo.LocalOffsetAt(Ticks), DateTimeKind.Local);

    public DateTime ToUniversalTime() =>
        Kind == DateTimeKind.Utc ? this : Shifted(-TimeZoneInfo.Local.GetUtcOffset(this), DateTimeKind.Utc);

    public string ToShortDateString() => Format("d");
    public string ToLongDateString() => Format("D");
    public string ToShortTimeString() => Format("t");
    public string ToLongTimeString() => Format("T");

    public void Deconstruct(out int year, out int month, out int day) => (year, month, day) = Civil();

    public void Deconstruct(out DateOnly date, out TimeOnly time) =>
        (date, time) = (DateOnly.FromDateTime(this), TimeOnly.FromDateTime(this));

    internal static bool IsDate(int year, int month, int day) =>
        year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1
        && (day <= 28 || day <= DaysInMonth(year, month));

    /// <summary>
    /// Counts days from the start of the calendar. The month may be 13, for January of the next year.
    /// </summary>
    internal static int DayNumberOf(int year, int month, int day)
    {
        int lastYear = (month - 3) >> 31;
        uint years = (uint)(year + lastYear), months = (uint)(month - 3 - 12 * lastYear), centuries = years / 100;
        return (int)(years * 1461 / 4 - centuries + centuries / 4 + (153 * months + 2) / 5) + day - 1 - DaysFromMarch;
    }

    // Nothing here is negative, and unsigned division is the quicker.
    private (int Year, int Month, int Day) Civil()
    {
        uint days = (uint)DayNumber + DaysFromMarch;
        uint centuries = (4 * days + 3) / DaysIn400Years;
        days -= centuries * DaysIn400Years / 4;
        uint years = (4 * days + 3) / 1461;
        days -= years * 1461 / 4;
        uint months = (5 * days + 2) / 153;
        uint nextYear = (months + 6) / 16;
        uint day = days - (153 * months + 2) / 5 + 1;
        return ((int)(100 * centuries + years + nextYear), (int)(months + 3 - 12 * nextYear), (int)day);
    }

    internal DateTime Shifted(TimeSpan offset, DateTimeKind kind) =>
        new DateTime(Math.Clamp(Ticks + offset.Ticks, 0, MaxTicks), kind);

    // The whole units are counted exactly, since a double cannot hold every tick.
    private DateTime AddUnits(double value, long ticksPerUnit)
    {
        double whole = Math.Truncate(value);
        if (Math.Abs(whole) > MaxTicks / ticksPerUnit)
        {
            Throw.OutOfRange("value", "Value to add was out of range.");
        }

        return AddTicks((long)whole * ticksPerUnit + (long)((value - whole) * ticksPerUnit));
    }

    private DateTime Moved(long ticks, string name)
    {
        if ((ulong)(Ticks + ticks) > MaxTicks)
        {
            Throw.OutOfRange(name, "The added or subtracted value results in an un-representable DateTime.");
        }

        return new DateTime(Ticks + ticks, Kind);
    }

    private string Format(string format) => DateWriter.Write(format == "U" ? ToUniversalTime() : this, null, format);

    private static ParseStatus Read(string text, string format, DateTimeStyles styles, ref DateTime result)
    {
        if (!DateReader.Read(text, format, styles, out DateTime written, out TimeSpan? offset))
        {
            return ParseStatus.Malformed;
        }

        bool isUniversal = offset != null || (styles & DateTimeStyles.AssumeUniversal) != 0;
        bool staysUniversal = (styles & DateTimeStyles.AdjustToUniversal) != 0
            || ((styles & DateTimeStyles.RoundtripKind) != 0 && text.TrimEnd().EndsWith('Z'));
        result = isUniversal ? written.Shifted(-offset.GetValueOrDefault(), DateTimeKind.Utc)
            : (styles & DateTimeStyles.AssumeLocal) != 0 ? SpecifyKind(written, DateTimeKind.Local)
            : written;
        result = result.Kind == DateTimeKind.Unspecified ? result
            : staysUniversal ? result.ToUniversalTime()
            : result.ToLocalTime();
        return ParseStatus.Done;
    }
}
