namespace System.Diagnostics;

/// <summary>Measures time as it passes.</summary>
public class Stopwatch
{
    public static readonly long Frequency = 1_000_000_000;
    public static readonly bool IsHighResolution = true;

    private long banked;
    private long started;

    public bool IsRunning { get; private set; }

    public long ElapsedTicks => IsRunning ? banked + (GetTimestamp() - started) : banked;

    public long ElapsedMilliseconds => ElapsedTicks / 1_000_000;

    public TimeSpan Elapsed => GetElapsedTime(0, ElapsedTicks);

    public static long GetTimestamp() => Clock.Nanoseconds();

    public static TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());

    public static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) =>
        new TimeSpan((endingTimestamp - startingTimestamp) / TimeSpan.NanosecondsPerTick);

    public static Stopwatch StartNew()
    {
        var watch = new Stopwatch();
        watch.Restart();
        return watch;
    }

    public void Start()
    {
        if (!IsRunning)
        {
            started = GetTimestamp();
            IsRunning = true;
        }
    }

    public void Stop()
    {
        banked = ElapsedTicks;
        IsRunning = false;
    }

    public void Reset()
    {
        banked = 0;
        IsRunning = false;
    }

    public void Restart()
    {
        Reset();
        Start();
    }

    public override string ToString() => Elapsed.ToString();
}
