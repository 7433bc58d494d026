namespace System;

// The single numbers that other systems keep a time in.
public readonly partial struct DateTime
{
    private const long FileTimeTicks = 504911232000000000;

    // An OLE date counts days from the end of 1899. Its fraction is the time of day, even before then.
    private const long OleTicks = 599264352000000000;
    private const double MillisecondsPerDay = TimeSpan.MillisecondsPerDay;

    public static DateTime FromBinary(long dateData) =>
        new DateTime((long)((ulong)dateData << 2 >> 2), (DateTimeKind)((ulong)dateData >> 62));

    public static DateTime FromFileTimeUtc(long fileTime) =>
        new DateTime(FileTimeTicks + Filed(fileTime, "fileTime"), DateTimeKind.Utc);

    public long ToBinary() => (long)bits;

    public long ToFileTimeUtc() =>
        Filed((Kind == DateTimeKind.Local ? ToUniversalTime() : this).Ticks - FileTimeTicks, null);

    public static DateTime FromFileTime(long fileTime) => FromFileTimeUtc(fileTime).ToLocalTime();

    public long ToFileTime() => ToUniversalTime().ToFileTimeUtc();

    public static DateTime FromOADate(double d)
    {
        if (d is not (> -657435 and < 2958466))
        {
            Throw.Argument("Not a legal OleAut date.");
        }

        double days = Math.Truncate(d);
        long milliseconds = (long)(Math.Abs(d - days) * MillisecondsPerDay + 0.5);
        return new DateTime(OleTicks).AddDays(days).AddMilliseconds(milliseconds);
    }

    public double ToOADate()
    {
        double days = Ticks < TimeSpan.TicksPerDay ? 0 : DayNumber - OleTicks / TimeSpan.TicksPerDay;
        double time = TimeOfDay.Ticks / TimeSpan.TicksPerMillisecond;
        return (days * MillisecondsPerDay + (days < 0 ? -time : time)) / MillisecondsPerDay;
    }

    private static long Filed(long fileTime, string name) => (ulong)fileTime <= MaxTicks - FileTimeTicks
        ? fileTime
        : throw new ArgumentOutOfRangeException(name, "Not a valid Win32 FileTime.");
}
