using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading;

/// <summary>A count of permits, which can be awaited. Waiters are served in the order that they came.</summary>
public partial class SemaphoreSlim : IDisposable
{
    // Also the lock over the count. Whoever takes a waiter off the list completes it.
    private readonly LinkedList<Task<bool>> waiters = new();
    private readonly int maxCount;
    private volatile int count;
    private bool isDisposed;

    public SemaphoreSlim(int initialCount) : this(initialCount, int.MaxValue)
    {
    }

    public SemaphoreSlim(int initialCount, int maxCount)
    {
        CheckCounts(initialCount, maxCount);
        (count, this.maxCount) = (initialCount, maxCount);
    }

    public int CurrentCount => count;

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        Task<bool> wait = WaitAsync(millisecondsTimeout, cancellationToken);
        wait.Block();
        return wait.IsCanceled ? throw new OperationCanceledException(cancellationToken) : wait.result;
    }

    public Task WaitAsync() => WaitAsync(Timeout.Infinite);

    public Task WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.Infinite, cancellationToken);

    public Task<bool> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        WaitAsync(Thread.ToTimeout(timeout), cancellationToken);

    public Task<bool> WaitAsync(int millisecondsTimeout, CancellationToken cancellationToken = default)
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        Thread.CheckTimeout(millisecondsTimeout);
        if (cancellationToken.IsCancellationRequested)
        {
            return Task.FromCanceled<bool>(cancellationToken);
        }

        LinkedListNode<Task<bool>> place;
        lock (waiters)
        {
            if (count > 0)
            {
                count--;
                return Task.FromResult(true);
            }

            if (millisecondsTimeout == 0)
            {
                return Task.FromResult(false);
            }

            place = waiters.AddLast(Task.NewDetached<bool>());
        }

        return Guard(place, millisecondsTimeout, cancellationToken);
    }

    public int Release() => Release(1);

    public int Release(int releaseCount)
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        lock (waiters)
        {
            int before = count, available = AddPermits(before, releaseCount, maxCount);
            for (; available > 0 && waiters.First is { } first; available--)
            {
                waiters.Remove(first);
                first.Value.TrySetResult(true);
            }

            count = available;
            return before;
        }
    }

    public void Dispose() => Dispose(true);

    internal static void CheckCounts(int initialCount, int maxCount)
    {
        if (initialCount < 0 || initialCount > maxCount)
        {
            Throw.OutOfRange("initialCount", "The initial count must be from zero to the maximum count.");
        }

        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(maxCount);
    }

    internal static int AddPermits(int count, int releaseCount, int maxCount)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(releaseCount);
        return releaseCount <= maxCount - count ? count + releaseCount : throw new SemaphoreFullException();
    }

    protected virtual void Dispose(bool disposing) => isDisposed = true;

    private Task<bool> Guard(LinkedListNode<Task<bool>> place, int milliseconds, CancellationToken token)
    {
        Task<bool> task = place.Value;
        task.Watch(
            milliseconds,
            () => _ = TryLeave(place) && task.TrySetResult(false),
            token,
            () => _ = TryLeave(place) && task.TrySetThrown(new OperationCanceledException(token)));
        return task;
    }

    private bool TryLeave(LinkedListNode<Task<bool>> place)
    {
        lock (waiters)
        {
            bool isWaiting = place.List != null;
            place.List?.Remove(place);
            return isWaiting;
        }
    }
}
