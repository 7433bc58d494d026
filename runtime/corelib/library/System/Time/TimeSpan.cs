using System.Globalization;

namespace System;

/// <summary>A length of time, in ticks of 100 nanoseconds.</summary>
public readonly partial struct TimeSpan
{
    public const long NanosecondsPerTick = 100;
    public const long MillisecondsPerSecond = 1000;
    public const long MillisecondsPerMinute = 60_000;
    public const long MillisecondsPerHour = 3_600_000;
    public const long MillisecondsPerDay = 86_400_000;
    public const long MicrosecondsPerMillisecond = 1000;
    public const long MicrosecondsPerSecond = 1_000_000;
    public const long SecondsPerMinute = 60;
    public const long SecondsPerHour = 3600;
    public const long SecondsPerDay = 86400;
    public const long MinutesPerHour = 60;
    public const long MinutesPerDay = 1440;
    public const int HoursPerDay = 24;

    public static readonly TimeSpan Zero;

    public TimeSpan(long ticks) => Ticks = ticks;

    public TimeSpan(int hours, int minutes, int seconds) : this(0, hours, minutes, seconds)
    {
    }

    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds = 0, int microseconds = 0) =>
        this = FromDays(days, hours, minutes, seconds, milliseconds, microseconds);

    public static TimeSpan MinValue => new TimeSpan(long.MinValue);

    public static TimeSpan MaxValue => new TimeSpan(long.MaxValue);

    public long Ticks { get; }

    public int Nanoseconds => (int)(Ticks % TicksPerMicrosecond * NanosecondsPerTick);

    public double TotalNanoseconds => (double)Ticks * NanosecondsPerTick;

    public static TimeSpan FromTicks(long value) => new TimeSpan(value);

    public static TimeSpan FromDays(
        int days, int hours = 0, long minutes = 0, long seconds = 0, long milliseconds = 0, long microseconds = 0)
    {
        Int128 wholeSeconds = (((Int128)days * 24 + hours) * 60 + minutes) * 60 + seconds;
        return FromUnits(((wholeSeconds * 1000 + milliseconds) * 1000 + microseconds) * TicksPerMicrosecond);
    }

    public static TimeSpan FromHours(
        int hours, long minutes = 0, long seconds = 0, long milliseconds = 0, long microseconds = 0) =>
        FromDays(0, hours, minutes, seconds, milliseconds, microseconds);

    public static TimeSpan FromMinutes(long minutes, long seconds = 0, long milliseconds = 0, long microseconds = 0) =>
        FromDays(0, 0, minutes, seconds, milliseconds, microseconds);

    public static TimeSpan FromSeconds(long seconds, long milliseconds = 0, long microseconds = 0) =>
        FromDays(0, 0, 0, seconds, milliseconds, microseconds);

    public static TimeSpan FromMilliseconds(long milliseconds, long microseconds) =>
        FromSeconds(0, milliseconds, microseconds);

    public static TimeSpan operator +(TimeSpan t) => t;
    public static TimeSpan operator -(TimeSpan t) => default(TimeSpan) - t;
    public static TimeSpan operator +(TimeSpan t1, TimeSpan t2) => FromExact((Int128)t1.Ticks + t2.Ticks);
    public static TimeSpan operator -(TimeSpan t1, TimeSpan t2) => FromExact((Int128)t1.Ticks - t2.Ticks);

    public static TimeSpan operator *(TimeSpan timeSpan, double factor) =>
        FromInexact(Math.Round(timeSpan.Ticks * factor));

    public static TimeSpan operator *(double factor, TimeSpan timeSpan) => timeSpan * factor;

    public static TimeSpan operator /(TimeSpan timeSpan, double divisor) =>
        FromInexact(Math.Round(timeSpan.Ticks / divisor));

    public static double operator /(TimeSpan t1, TimeSpan t2) => (double)t1.Ticks / t2.Ticks;

    public TimeSpan Add(TimeSpan ts) => this + ts;
    public TimeSpan Subtract(TimeSpan ts) => this - ts;
    public TimeSpan Multiply(double factor) => this * factor;
    public TimeSpan Divide(double divisor) => this / divisor;
    public double Divide(TimeSpan ts) => this / ts;
    public TimeSpan Negate() => -this;
    public TimeSpan Duration() => Ticks < 0 ? -this : this;

    private static TimeSpan FromExact(Int128 ticks) =>
        (long)ticks == ticks ? new TimeSpan((long)ticks) : throw TooLong();

    private static TimeSpan FromUnits(Int128 ticks) =>
        (long)ticks == ticks
            ? new TimeSpan((long)ticks)
            : throw new ArgumentOutOfRangeException(null, TooLong().Message);

    private static TimeSpan FromInexact(double ticks) =>
        double.IsNaN(ticks)
            ? throw new ArgumentException("TimeSpan does not accept floating point Not-a-Number values.")
        : Math.Abs(ticks) <= long.MaxValue ? new TimeSpan((long)ticks)
        : throw TooLong();

    private static OverflowException TooLong() =>
        new OverflowException("TimeSpan overflowed because the duration is too long.");

    private string Format(string format) => DurationText.Write(this, format);

    private static ParseStatus Read(string text, string format, DateTimeStyles styles, ref TimeSpan result) =>
        DurationText.Read(text, format, ref result);
}
