using System.Diagnostics;
using System.Threading;

namespace System;

/// <summary>Clocks and timers that a test can replace.</summary>
public abstract class TimeProvider
{
    public static TimeProvider System { get; } = new RealTime();

    public virtual TimeZoneInfo LocalTimeZone => TimeZoneInfo.Local;

    public virtual long TimestampFrequency => Stopwatch.Frequency;

    public virtual DateTimeOffset GetUtcNow() => DateTimeOffset.UtcNow;

    public DateTimeOffset GetLocalNow()
    {
        DateTimeOffset now = GetUtcNow();
        return now.ToOffset(LocalTimeZone.GetUtcOffset(now.UtcDateTime));
    }

    public virtual long GetTimestamp() => Stopwatch.GetTimestamp();

    public TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());

    public TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) =>
        new((long)((endingTimestamp - startingTimestamp) * ((double)TimeSpan.TicksPerSecond / TimestampFrequency)));

    public virtual ITimer CreateTimer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period) =>
        new Timer(callback, state, dueTime, period);

    private sealed class RealTime : TimeProvider;
}
