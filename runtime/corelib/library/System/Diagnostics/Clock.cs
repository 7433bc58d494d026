namespace System.Diagnostics;

/// <summary>The machine's clocks.</summary>
internal static class Clock
{
    /// <summary>A time that never goes back.</summary>
    public static extern long Nanoseconds();

    /// <summary>The hundreds of nanoseconds since 1970 began, in UTC.</summary>
    public static extern long UnixTicks();

    /// <summary>The seconds by which local time is ahead of UTC, at a number of seconds since 1970.</summary>
    public static extern int LocalOffset(long unixSeconds);
}
