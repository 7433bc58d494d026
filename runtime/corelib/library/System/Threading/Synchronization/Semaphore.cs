namespace System.Threading;

/// <summary>A count of permits that threads wait for.</summary>
public sealed class Semaphore : WaitHandle
{
    private readonly int maximumCount;
    private int count;

    public Semaphore(int initialCount, int maximumCount)
    {
        SemaphoreSlim.CheckCounts(initialCount, maximumCount);
        (count, this.maximumCount) = (initialCount, maximumCount);
    }

    private protected override bool IsSignaled => count > 0;

    public int Release(int releaseCount = 1)
    {
        RequireOpen();
        lock (Gate)
        {
            int before = count;
            count = SemaphoreSlim.AddPermits(count, releaseCount, maximumCount);
            Monitor.PulseAll(Gate);
            return before;
        }
    }

    private protected override void Take() => count--;
}
