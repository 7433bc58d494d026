using System.Collections.Generic;

namespace System.Threading.Tasks;

/// <summary>
/// One run of a parallel loop: the caller and some pool threads each take iterations until none is left.
/// </summary>
internal sealed class ParallelLoop(ParallelOptions options)
{
    public volatile bool IsStopped;

    // Also the lock over the lowest break.
    private readonly List<Exception> failures = [];
    private readonly CancellationToken token = Throw.IfNull(options, "parallelOptions").CancellationToken;
    private long lastAllowed = long.MaxValue;

    public bool HasFailed { get; private set; }

    public long? LowestBreak => lastAllowed == long.MaxValue ? null : lastAllowed;

    public bool Allows(long iteration) =>
        !IsStopped && !HasFailed && iteration <= lastAllowed && !token.IsCancellationRequested;

    public void BreakAt(long iteration)
    {
        lock (failures)
        {
            lastAllowed = Math.Min(lastAllowed, iteration);
        }
    }

    public ParallelLoopResult Count<TLocal>(
        long from, long to, Func<TLocal> localInit, Func<long, ParallelLoopState, TLocal, TLocal> body,
        Action<TLocal> localFinally) =>
        Share(from, to, localInit, localFinally, (start, end, state, local) =>
        {
            for (long i = start; i < end && Allows(i); i++)
            {
                local = body(state.Iteration = i, state, local);
            }

            return local;
        });

    /// <summary>Hands out runs of a range, each from a start up to an end.</summary>
    public ParallelLoopResult Share<TLocal>(
        long from, long to, Func<TLocal> localInit, Action<TLocal> localFinally,
        Func<long, long, ParallelLoopState, TLocal, TLocal> run)
    {
        // A share of what is left: large at first, for few atomic steps, and small at the end, for balance.
        long next = from, shares = 4L * options.Workers;
        return Run(localInit, localFinally, (state, local) =>
        {
            for (long start; (start = Volatile.Read(ref next)) < to && Allows(start);)
            {
                long end = start + Math.Max((long)((ulong)(to - start) / (ulong)shares), 1);
                if (Interlocked.CompareExchange(ref next, end, start) == start)
                {
                    local = run(start, end, state, local);
                }
            }

            return local;
        });
    }

    public ParallelLoopResult Walk<T, TLocal>(
        IEnumerable<T> source, Func<TLocal> localInit, Func<T, ParallelLoopState, long, TLocal, TLocal> body,
        Action<TLocal> localFinally)
    {
        if (Throw.IfNull(source, "source") is IList<T> list)
        {
            return Count(
                0, list.Count, localInit, (i, state, local) => body(list[(int)i], state, i, local), localFinally);
        }

        using IEnumerator<T> items = source.GetEnumerator();
        long next = 0;
        return Run(localInit, localFinally, (state, local) =>
        {
            while (TryTake(state, out T item))
            {
                local = body(item, state, state.Iteration, local);
            }

            return local;
        });

        bool TryTake(ParallelLoopState state, out T item)
        {
            lock (options)
            {
                bool hasItem = Allows(state.Iteration = next++) && items.MoveNext();
                item = hasItem ? items.Current : default;
                return hasItem;
            }
        }
    }

    private ParallelLoopResult Run<TLocal>(
        Func<TLocal> localInit, Action<TLocal> localFinally, Func<ParallelLoopState, TLocal, TLocal> work)
    {
        token.ThrowIfCancellationRequested();
        using var unneeded = new CancellationTokenSource();
        var helpers = new Task[Thread.IsGranted() ? Math.Min(options.Workers, WorkQueue.MaxWorkers) - 1 : 0];
        for (int i = 0; i < helpers.Length; i++)
        {
            helpers[i] = Task.Run(Work, unneeded.Token);
        }

        Work();
        unneeded.Cancel();
        Array.ForEach(helpers, static helper => helper.Block());
        if (failures.Exists(failure => !IsOwnCancellation(failure)))
        {
            throw new AggregateException(failures);
        }

        token.ThrowIfCancellationRequested();
        return new() { IsCompleted = !IsStopped && LowestBreak == null, LowestBreakIteration = LowestBreak };

        void Work()
        {
            try
            {
                localFinally(work(new ParallelLoopState(this), localInit()));
            }
            catch (Exception failure)
            {
                lock (failures)
                {
                    failures.Add(failure);
                    HasFailed = true;
                }
            }
        }
    }

    private bool IsOwnCancellation(Exception failure) =>
        failure is OperationCanceledException canceled && token.IsCancellationRequested
            && canceled.CancellationToken == token;
}
