namespace System.Threading.Tasks;

// Waiting by a clock that a test can replace.
public partial class Task
{
    public static Task Delay(TimeSpan delay, TimeProvider timeProvider, CancellationToken cancellationToken = default)
    {
        if (Throw.IfNull(timeProvider, "timeProvider") == TimeProvider.System || delay == TimeSpan.Zero)
        {
            return Delay(delay, cancellationToken);
        }

        var rung = new TaskCompletionSource();
        ITimer timer = timeProvider.CreateTimer(_ => rung.TrySetResult(), null, delay, Timeout.InfiniteTimeSpan);
        Task waiting = rung.Task.WaitAsync(cancellationToken);
        waiting.WhenCompleted(_ => timer.Dispose());
        return waiting;
    }
}
