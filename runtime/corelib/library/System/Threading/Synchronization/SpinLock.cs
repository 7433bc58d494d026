using System.Diagnostics;

namespace System.Threading;

/// <summary>A lock whose waiters spin.</summary>
public struct SpinLock(bool enableThreadOwnerTracking)
{
    private readonly bool isAnonymous = !enableThreadOwnerTracking;
    private int owner;

    public readonly bool IsHeld => Volatile.Read(in owner) != 0;

    public readonly bool IsHeldByCurrentThread => owner == Environment.CurrentManagedThreadId;

    public readonly bool IsThreadOwnerTrackingEnabled => !isAnonymous;

    public void Enter(ref bool lockTaken) => TryEnter(Timeout.Infinite, ref lockTaken);

    public void TryEnter(ref bool lockTaken) => TryEnter(0, ref lockTaken);

    public void TryEnter(TimeSpan timeout, ref bool lockTaken) => TryEnter(Thread.ToTimeout(timeout), ref lockTaken);

    public void TryEnter(int millisecondsTimeout, ref bool lockTaken)
    {
        if (!isAnonymous && IsHeldByCurrentThread)
        {
            throw new LockRecursionException("The calling thread already holds the lock.");
        }

        long limit = Thread.CheckTimeout(millisecondsTimeout) * Alarm.NanosecondsPerMillisecond;
        long deadline = limit > 0 ? Clock.Nanoseconds() + limit : 0;
        var spinner = default(SpinWait);
        while (!(lockTaken = Interlocked.CompareExchange(ref owner, Environment.CurrentManagedThreadId, 0) == 0)
            && (limit < 0 || Clock.Nanoseconds() < deadline))
        {
            spinner.SpinOnce();
        }
    }

    public void Exit(bool useMemoryBarrier = true) =>
        Volatile.Write(ref owner, isAnonymous || IsHeldByCurrentThread ? 0 : throw new SynchronizationLockException());
}
