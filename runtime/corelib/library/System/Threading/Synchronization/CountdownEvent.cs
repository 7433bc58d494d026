namespace System.Threading;

/// <summary>An event that is set when a count reaches zero.</summary>
public partial class CountdownEvent : IDisposable
{
    // Also the lock over the count.
    private readonly ManualResetEventSlim zero = new();

    public CountdownEvent(int initialCount) => Reset(initialCount);

    public int InitialCount { get; private set; }

    public int CurrentCount { get; private set; }

    public bool IsSet => zero.IsSet;

    public WaitHandle WaitHandle => zero.WaitHandle;

    public bool Signal(int signalCount = 1)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(signalCount);
        lock (zero)
        {
            return signalCount <= CurrentCount
                ? Change(CurrentCount - signalCount)
                : throw new InvalidOperationException(
                    "Invalid attempt made to decrement the event's count below zero.");
        }
    }

    public bool TryAddCount(int signalCount = 1)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(signalCount);
        lock (zero)
        {
            return CurrentCount > 0 && !Change(checked(CurrentCount + signalCount));
        }
    }

    public void AddCount(int signalCount = 1)
    {
        if (!TryAddCount(signalCount))
        {
            Throw.InvalidOperation("The event is already signaled and cannot be incremented.");
        }
    }

    public void Reset() => Reset(InitialCount);

    public void Reset(int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        lock (zero)
        {
            zero.Reset();
            Change(InitialCount = count);
        }
    }

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) =>
        zero.Wait(millisecondsTimeout, cancellationToken);

    public void Dispose() => zero.Dispose();

    private bool Change(int count)
    {
        CurrentCount = count;
        if (count == 0)
        {
            zero.Set();
        }

        return count == 0;
    }
}
