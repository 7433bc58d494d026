using System.Diagnostics;

namespace System.Threading;

/// <summary>
/// Lends the calling thread to queued work and timers, and blocks it in a way that keeps those running.
/// </summary>
internal static class Pump
{
    // With no threads of its own, a script is woken only by another of the host's threads, which may queue work
    // instead.
    private const int PollMilliseconds = 10;

    /// <summary>
    /// Runs the work that is ready now; what that work queues waits for the next call. Returns the milliseconds until
    /// more is ready, or -1 if nothing is pending. The host calls this.
    /// </summary>
    public static int RunReady()
    {
        Alarm.RingDue();
        for (int left = WorkQueue.Count; left > 0 && WorkQueue.TryRunOne();)
        {
            left--;
        }

        return WorkQueue.Count > 0 ? 0 : Alarm.TimeToNext;
    }

    /// <summary>
    /// Waits until a condition holds, or returns false at the timeout. The caller holds the lock of
    /// <paramref name="gate"/> once, and whoever makes the condition true pulses all who wait on it.
    /// </summary>
    public static bool WaitUntil(object gate, Func<bool> condition, int milliseconds, CancellationToken token = default)
    {
        long deadline = Clock.Nanoseconds() + Thread.CheckTimeout(milliseconds) * Alarm.NanosecondsPerMillisecond;
        CancellationTokenRegistration registration = token.CanBeCanceled ? token.UnsafeRegister(Wake, gate) : default;
        try
        {
            while (true)
            {
                token.ThrowIfCancellationRequested();
                int left = milliseconds < 0 ? -1 : Alarm.MillisecondsUntil(deadline);
                if (condition())
                {
                    return true;
                }

                if (left == 0)
                {
                    return false;
                }

                WaitOnce(gate, left);
            }
        }
        finally
        {
            registration.Unregister();
        }
    }

    /// <summary>Tells the host that a pump is due sooner than it knew, unless threads do the work.</summary>
    public static extern void Announce();

    public static void Wake(object gate)
    {
        lock (gate)
        {
            Monitor.PulseAll(gate);
        }
    }

    private static void WaitOnce(object gate, int milliseconds)
    {
        if (!Thread.IsGranted())
        {
            WorkOrWait(gate, milliseconds);
        }
        else if (Thread.CurrentThread.IsThreadPoolThread)
        {
            WorkQueue.CountBlocked(1);
            Monitor.Wait(gate, milliseconds);
            WorkQueue.CountBlocked(-1);
        }
        else
        {
            Monitor.Wait(gate, milliseconds);
        }
    }

    private static void WorkOrWait(object gate, int milliseconds)
    {
        Alarm.RingDue();
        if (WorkQueue.Count == 0)
        {
            // As unsigned numbers, the -1 that means no limit is the longest time.
            Monitor.Wait(gate, (int)Math.Min(Math.Min((uint)milliseconds, (uint)Alarm.TimeToNext), PollMilliseconds));
            return;
        }

        Monitor.Exit(gate);
        try
        {
            WorkQueue.TryRunOne();
        }
        finally
        {
            Monitor.Enter(gate);
        }
    }
}
