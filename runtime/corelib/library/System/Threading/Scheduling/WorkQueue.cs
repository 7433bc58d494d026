using System.Collections.Generic;

namespace System.Threading;

/// <summary>
/// The work of the thread pool. With the threads grant, workers start as work comes. Without it there are none, and the
/// work runs when the host pumps or a script blocks.
/// </summary>
internal static class WorkQueue
{
    private const int IdleMilliseconds = 20_000;
    private const int StallMilliseconds = 100;

    // The queue is also the lock over the counts below, and what idle workers wait on.
    private static readonly Queue<IThreadPoolWorkItem> Items = new();

    private static int workers;
    private static int idle;

    // Workers that were pulsed or started, and have not yet looked at the queue. Each wakes the next if work remains.
    private static int waking;

    // Workers inside a wait of the library's, which others stand in for.
    private static int blocked;
    private static bool isWatched;

    // What this worker adds to those counts, so that it can be taken off them if it is stopped.
    [ThreadStatic]
    private static (int Idle, int Blocked) own;

    public static int MinWorkers = Environment.ProcessorCount;
    public static int MaxWorkers = 256;

    public static int Workers => workers;

    public static int BusyWorkers => workers - idle;

    public static int Count => Items.Count;

    public static long Taken { get; private set; }

    public static void Add(IThreadPoolWorkItem item)
    {
        lock (Items)
        {
            Items.Enqueue(item);
            if (Items.Count == 1)
            {
                Pump.Announce();
            }

            Recruit();
        }
    }

    /// <summary>Runs the oldest item on the calling thread, if there is one.</summary>
    public static bool TryRunOne()
    {
        IThreadPoolWorkItem item;
        lock (Items)
        {
            if (!Items.TryDequeue(out item))
            {
                return false;
            }

            Taken++;
        }

        Run(item);
        return true;
    }

    public static void CountBlocked(int change)
    {
        lock (Items)
        {
            blocked += change;
            own.Blocked += change;
            Recruit();
        }
    }

    /// <summary>Runs an item in no context, as if on a new thread.</summary>
    private static void Run(IThreadPoolWorkItem item)
    {
        Ambient saved = Ambient.Current;
        Ambient.Restore(null);
        try
        {
            item.Execute();
        }
        finally
        {
            Ambient.Restore(saved);
        }
    }

    private static void Recruit()
    {
        if (Items.Count == 0 || waking > 0 || !Thread.IsGranted())
        {
            return;
        }

        if (idle > 0)
        {
            waking++;
            Monitor.Pulse(Items);
        }
        else if (workers - blocked < MinWorkers)
        {
            StartWorker();
        }
        else if (!isWatched)
        {
            isWatched = true;
            new StallWatch(Taken).Set(StallMilliseconds);
        }
    }

    private static void StartWorker()
    {
        if (workers < MaxWorkers)
        {
            new Thread(Work) { IsBackground = true, IsThreadPoolThread = true, OnExit = Retire }.UnsafeStart();
            workers++;
            waking++;
        }
    }

    private static void Work()
    {
        for (bool isNew = true; Take(isNew) is { } item; isNew = false)
        {
            Thread.RestartClock();
            Run(item);
        }
    }

    private static void Retire()
    {
        lock (Items)
        {
            (workers, idle, blocked, waking) = (workers - 1, idle - own.Idle, blocked - own.Blocked, 0);
            Recruit();
        }
    }

    /// <summary>Waits for an item. Null retires the worker.</summary>
    private static IThreadPoolWorkItem Take(bool isNew)
    {
        lock (Items)
        {
            if (isNew)
            {
                waking = 0;
            }

            IThreadPoolWorkItem item;
            while (!Items.TryDequeue(out item))
            {
                (idle, own.Idle) = (idle + 1, 1);
                bool isPulsed = Monitor.Wait(Items, IdleMilliseconds);
                (idle, own.Idle, waking) = (idle - 1, 0, 0);
                if (!isPulsed && Items.Count == 0)
                {
                    return null;
                }
            }

            Taken++;
            Recruit();
            return item;
        }
    }

    /// <summary>Adds a worker when all have been busy for a while, since they may be waiting for queued work.</summary>
    private sealed class StallWatch(long takenBefore) : Alarm
    {
        protected override void Ring() => Execute();

        public override void Execute()
        {
            lock (Items)
            {
                isWatched = false;
                if (Items.Count > 0 && Taken == takenBefore && idle == 0)
                {
                    StartWorker();
                }

                Recruit();
            }
        }
    }
}
