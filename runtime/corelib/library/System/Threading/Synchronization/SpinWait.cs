using System.Diagnostics;

namespace System.Threading;

/// <summary>Waits by spinning at first, and then by giving the processor away.</summary>
public struct SpinWait
{
    private const int SpinsBeforeYield = 10;
    private const int SpinsBeforeSleep = 20;

    public int Count { get; private set; }

    public readonly bool NextSpinWillYield => Count >= SpinsBeforeYield;

    public static void SpinUntil(Func<bool> condition) => SpinUntil(condition, Timeout.Infinite);

    public static bool SpinUntil(Func<bool> condition, TimeSpan timeout) =>
        SpinUntil(condition, Thread.ToTimeout(timeout));

    public static bool SpinUntil(Func<bool> condition, int millisecondsTimeout)
    {
        Throw.IfNull(condition, "condition");
        long deadline = Clock.Nanoseconds()
            + Thread.CheckTimeout(millisecondsTimeout) * Alarm.NanosecondsPerMillisecond;
        for (var spinner = default(SpinWait); !condition(); spinner.SpinOnce())
        {
            if (millisecondsTimeout >= 0 && Clock.Nanoseconds() >= deadline)
            {
                return false;
            }
        }

        return true;
    }

    public void SpinOnce(int sleep1Threshold = SpinsBeforeSleep)
    {
        if (!NextSpinWillYield)
        {
            Thread.SpinWait(1 << Count);
        }
        else if (Thread.IsGranted() || Pump.RunReady() != 0)
        {
            Thread.Sleep(sleep1Threshold >= 0 && Count >= sleep1Threshold ? 1 : 0);
        }

        Count += Count < int.MaxValue ? 1 : 0;
    }

    public void Reset() => Count = 0;
}
