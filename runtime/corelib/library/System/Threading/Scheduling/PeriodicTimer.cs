using System.Threading.Tasks;

namespace System.Threading;

/// <summary>A timer whose ticks are awaited. Ticks that nobody awaited count as one.</summary>
public sealed class PeriodicTimer : IDisposable
{
    private readonly SemaphoreSlim ticks = new(0);
    private readonly Timer timer;
    private volatile bool isDisposed;

    public PeriodicTimer(TimeSpan period)
    {
        timer = new Timer(_ => Signal());
        Period = period;
    }

    public TimeSpan Period
    {
        get;
        set
        {
            bool isValid = Alarm.ToMilliseconds(value, "period") != 0;
            field = isValid ? value : throw new ArgumentOutOfRangeException("period");
            ObjectDisposedException.ThrowIf(!timer.Change(value, value), this);
        }
    }

    public async ValueTask<bool> WaitForNextTickAsync(CancellationToken cancellationToken = default)
    {
        if (!isDisposed)
        {
            await ticks.WaitAsync(cancellationToken).ConfigureAwait(false);
        }

        return !isDisposed;
    }

    public void Dispose()
    {
        isDisposed = true;
        timer.Dispose();
        Signal();
    }

    private void Signal()
    {
        lock (timer)
        {
            if (ticks.CurrentCount == 0)
            {
                ticks.Release();
            }
        }
    }
}
