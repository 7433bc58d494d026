using System.Diagnostics;

namespace System;

/// <summary>UTC, or the machine's own time zone. No other is built in.</summary>
public sealed class TimeZoneInfo
{
    private TimeZoneInfo(string id) => Id = id;

    public static TimeZoneInfo Utc { get; } = new TimeZoneInfo("UTC");

    public static TimeZoneInfo Local { get; } = new TimeZoneInfo("Local");

    public string Id { get; }

    public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();

    public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        destinationTimeZone == Local ? dateTime.ToLocalTime() : DateTime.SpecifyKind(dateTime, DateTimeKind.Utc);

    // A local time gives only a guess at the moment, which is good enough to find its offset.
    public TimeSpan GetUtcOffset(DateTime dateTime) => this == Utc ? default
        : LocalOffsetAt(dateTime.Ticks - (dateTime.Kind == DateTimeKind.Utc ? 0 : LocalOffsetAt(dateTime.Ticks).Ticks));

    public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => GetUtcOffset(dateTimeOffset.UtcDateTime);

    /// <summary>Whether the clocks are further ahead than in the middle of the year's winter.</summary>
    public bool IsDaylightSavingTime(DateTime dateTime)
    {
        TimeSpan january = GetUtcOffset(new DateTime(dateTime.Year, 1, 15));
        TimeSpan july = GetUtcOffset(new DateTime(dateTime.Year, 7, 15));
        return GetUtcOffset(dateTime) > (january < july ? january : july);
    }

    public override string ToString() => Id;

    internal static TimeSpan LocalOffsetAt(long utcTicks) =>
        new TimeSpan(
            Clock.LocalOffset((utcTicks - DateTime.UnixTicks) / TimeSpan.TicksPerSecond) / 60
                * TimeSpan.TicksPerMinute);
}
