namespace System.Threading;

/// <summary>A lock that is a wait handle. Its owner can take it again.</summary>
public sealed class Mutex(bool initiallyOwned) : WaitHandle
{
    private int owner = Environment.CurrentManagedThreadId;
    private int depth = initiallyOwned ? 1 : 0;

    public Mutex() : this(false)
    {
    }

    private protected override bool IsSignaled => depth == 0 || owner == Environment.CurrentManagedThreadId;

    public void ReleaseMutex()
    {
        lock (Gate)
        {
            if (depth == 0 || !IsSignaled)
            {
                throw new ApplicationException(new SynchronizationLockException().Message);
            }

            depth--;
            Monitor.PulseAll(Gate);
        }
    }

    private protected override void Take() => (owner, depth) = (Environment.CurrentManagedThreadId, depth + 1);
}
