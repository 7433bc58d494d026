using System.Collections.ObjectModel;
using System.Diagnostics;

namespace System;

/// <summary>UTC, the machine's own time zone, or one with a fixed offset. No other is built in.</summary>
public sealed class TimeZoneInfo : IEquatable<TimeZoneInfo>
{
    // Null for the machine's zone.
    private readonly TimeSpan? offset;

    private TimeZoneInfo(string id, TimeSpan? offset, string displayName, string standardName) =>
        (Id, this.offset, DisplayName, StandardName) = (id, offset, displayName, standardName);

    public static TimeZoneInfo Utc { get; } =
        new("UTC", TimeSpan.Zero, "(UTC) Coordinated Universal Time", "Coordinated Universal Time");

    public static TimeZoneInfo Local { get; } = new("Local", null, "Local", "Local");

    public string Id { get; }

    public string DisplayName { get; }

    public string StandardName { get; }

    public string DaylightName => StandardName;

    public TimeSpan BaseUtcOffset => OffsetsIn(DateTime.UtcNow.Year).Winter;

    public bool SupportsDaylightSavingTime => OffsetsIn(DateTime.UtcNow.Year) is var year && year.Winter != year.Summer;

    private DateTimeKind Kind =>
        this == Utc ? DateTimeKind.Utc : this == Local ? DateTimeKind.Local : DateTimeKind.Unspecified;

    public static TimeZoneInfo CreateCustomTimeZone(
        string id, TimeSpan baseUtcOffset, string displayName, string standardDisplayName) =>
        new(Throw.IfNull(id, "id"), new DateTimeOffset(DateTime.UnixTicks, baseUtcOffset).Offset, displayName ?? "",
            standardDisplayName ?? "");

    public static ReadOnlyCollection<TimeZoneInfo> GetSystemTimeZones() => new([Utc]);

    public static bool TryFindSystemTimeZoneById(string id, out TimeZoneInfo timeZoneInfo) =>
        (timeZoneInfo = id?.ToUpperInvariant() is "UTC" or "ETC/UTC" ? Utc : id == Local.Id ? Local : null) != null;

    public static TimeZoneInfo FindSystemTimeZoneById(string id) =>
        TryFindSystemTimeZoneById(Throw.IfNull(id, "id"), out TimeZoneInfo zone)
            ? zone
            : throw new TimeZoneNotFoundException($"The time zone ID '{id}' was not found on the local computer.");

    public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();

    public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone) =>
        ConvertTime(dateTime, sourceTimeZone, Utc);

    public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTime(dateTime, Utc, destinationTimeZone);

    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
        ConvertTime(dateTime, dateTime.Kind == DateTimeKind.Utc ? Utc : Local, destinationTimeZone);

    public static DateTimeOffset ConvertTime(DateTimeOffset dateTimeOffset, TimeZoneInfo destinationTimeZone) =>
        dateTimeOffset.ToOffset(Throw.IfNull(destinationTimeZone, "destinationTimeZone").GetUtcOffset(dateTimeOffset));

    public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo sourceTimeZone, TimeZoneInfo destinationTimeZone)
    {
        if (Throw.IfNull(sourceTimeZone, "sourceTimeZone").Kind != dateTime.Kind && dateTime.Kind != 0)
        {
            Throw.Argument("The Kind of the DateTime does not match the source time zone.", "sourceTimeZone");
        }

        DateTime utc = dateTime.Shifted(-sourceTimeZone.GetUtcOffset(dateTime), DateTimeKind.Utc);
        TimeSpan ahead = Throw.IfNull(destinationTimeZone, "destinationTimeZone").GetUtcOffset(utc);
        return utc.Shifted(ahead, destinationTimeZone.Kind);
    }

    // A local time gives only a guess at the moment, which is good enough to find its offset.
    public TimeSpan GetUtcOffset(DateTime dateTime) => offset ?? LocalOffsetAt(
        dateTime.Ticks - (dateTime.Kind == DateTimeKind.Utc ? 0 : LocalOffsetAt(dateTime.Ticks).Ticks));

    public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => GetUtcOffset(dateTimeOffset.UtcDateTime);

    public bool IsDaylightSavingTime(DateTime dateTime) => GetUtcOffset(dateTime) > OffsetsIn(dateTime.Year).Winter;

    public bool IsDaylightSavingTime(DateTimeOffset dateTimeOffset) => IsDaylightSavingTime(dateTimeOffset.UtcDateTime);

    public bool Equals(TimeZoneInfo other) => other != null && Id == other.Id && offset == other.offset;

    public override bool Equals(object obj) => Equals(obj as TimeZoneInfo);

    public override int GetHashCode() => Id.GetHashCode();

    public override string ToString() => DisplayName;

    internal static TimeSpan LocalOffsetAt(long utcTicks) => TimeSpan.FromMinutes(
        (long)Clock.LocalOffset((utcTicks - DateTime.UnixTicks) / TimeSpan.TicksPerSecond) / 60);

    private (TimeSpan Winter, TimeSpan Summer) OffsetsIn(int year)
    {
        TimeSpan january = GetUtcOffset(new DateTime(year, 1, 15)), july = GetUtcOffset(new DateTime(year, 7, 15));
        return january < july ? (january, july) : (july, january);
    }
}
