using System.Collections.Generic;
using System.Diagnostics;

namespace System.Threading;

/// <summary>
/// Work that is queued when its time comes: by one timer thread, or without the threads grant by the pump.
/// </summary>
internal abstract class Alarm : IThreadPoolWorkItem
{
    public const long NanosecondsPerMillisecond = 1_000_000;

    // A binary heap on the due time. It is also the lock over all alarms, and what the timer thread waits on.
    private static readonly List<Alarm> Heap = new();
    private static long lastDue;
    private static bool hasThread;

    private long due;
    private int position = -1;

    /// <summary>The milliseconds until the next alarm, rounded up; -1 if none is set.</summary>
    public static int TimeToNext
    {
        get
        {
            lock (Heap)
            {
                return Heap.Count == 0 ? -1 : MillisecondsUntil(Heap[0].due);
            }
        }
    }

    public static int MillisecondsUntil(long time) => (int)Math.Clamp(
        (time - Clock.Nanoseconds() + NanosecondsPerMillisecond - 1) / NanosecondsPerMillisecond, 0, int.MaxValue);

    /// <summary>Checks the delay of a timer, which may be longer than a timeout may.</summary>
    public static long ToMilliseconds(TimeSpan delay, string name) =>
        Check(delay.Ticks / TimeSpan.TicksPerMillisecond, name);

    public static long Check(long milliseconds, string name) => milliseconds is >= -1 and < uint.MaxValue
        ? milliseconds
        : throw new ArgumentOutOfRangeException(name, "The delay must be -1, for none, or from 0 to 4294967294 ms.");

    public static void RingDue()
    {
        while (TakeDue() is { } alarm)
        {
            alarm.Ring();
        }
    }

    /// <summary>Replaces the time of this alarm. A negative delay switches it off.</summary>
    public void Set(long milliseconds)
    {
        lock (Heap)
        {
            Remove();
            if (milliseconds < 0)
            {
                return;
            }

            // Alarms with equal delays ring in the order that they were set, however coarse the clock.
            lastDue = Math.Max(Clock.Nanoseconds(), lastDue + 1);
            due = lastDue + milliseconds * NanosecondsPerMillisecond;
            Heap.Add(this);
            Settle(Heap.Count - 1);
            if (position == 0 && Thread.IsGranted())
            {
                WakeThread();
            }
            else if (position == 0)
            {
                Pump.Announce();
            }
        }
    }

    public abstract void Execute();

    protected virtual void Ring() => WorkQueue.Add(this);

    private static void WakeThread()
    {
        if (!hasThread)
        {
            new Thread(Watch) { IsBackground = true, OnExit = ReplaceThread }.UnsafeStart();
            hasThread = true;
        }

        Monitor.Pulse(Heap);
    }

    private static void ReplaceThread()
    {
        lock (Heap)
        {
            hasThread = false;
            if (Heap.Count > 0)
            {
                WakeThread();
            }
        }
    }

    private static void Watch()
    {
        while (true)
        {
            RingDue();
            lock (Heap)
            {
                Monitor.Wait(Heap, TimeToNext);
            }
        }
    }

    private static Alarm TakeDue()
    {
        lock (Heap)
        {
            Alarm first = Heap.Count > 0 && Heap[0].due <= Clock.Nanoseconds() ? Heap[0] : null;
            first?.Remove();
            return first;
        }
    }

    private void Remove()
    {
        if (position >= 0)
        {
            Alarm last = Heap[^1];
            Heap.RemoveAt(Heap.Count - 1);
            if (last != this)
            {
                last.Settle(position);
            }

            position = -1;
        }
    }

    /// <summary>Moves a hole of the heap up or down to where this alarm belongs, and fills it.</summary>
    private void Settle(int hole)
    {
        while (hole > 0 && Heap[(hole - 1) / 2].due > due)
        {
            hole = Heap[(hole - 1) / 2].MoveTo(hole);
        }

        for (int child; (child = 2 * hole + 1) < Heap.Count;)
        {
            child += child + 1 < Heap.Count && Heap[child + 1].due < Heap[child].due ? 1 : 0;
            if (Heap[child].due >= due)
            {
                break;
            }

            hole = Heap[child].MoveTo(hole);
        }

        MoveTo(hole);
    }

    /// <summary>Returns the position that it left.</summary>
    private int MoveTo(int target)
    {
        Heap[target] = this;
        (int vacated, position) = (position, target);
        return vacated;
    }
}
