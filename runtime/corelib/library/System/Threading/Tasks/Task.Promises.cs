using System.Runtime.CompilerServices;

namespace System.Threading.Tasks;

// Tasks that run no delegate: those born complete, and those that time or a token completes.
public partial class Task
{
    public static Task CompletedTask => field ??= FromResult(default(Nothing));

    public static YieldAwaitable Yield() => default;

    public static Task<TResult> FromResult<TResult>(TResult result) => new(TaskStatus.RanToCompletion, result);

    public static Task FromException(Exception exception) => FromException<Nothing>(exception);

    public static Task<TResult> FromException<TResult>(Exception exception)
    {
        var task = new Task<TResult>();
        task.TrySetException(Throw.IfNull(exception, "exception"));
        return task;
    }

    public static Task FromCanceled(CancellationToken cancellationToken) => FromCanceled<Nothing>(cancellationToken);

    public static Task<TResult> FromCanceled<TResult>(CancellationToken cancellationToken)
    {
        var task = new Task<TResult>();
        task.TrySetCanceled(cancellationToken.IsCancellationRequested
            ? cancellationToken
            : throw new ArgumentOutOfRangeException("cancellationToken"));
        return task;
    }

    public static Task Delay(int millisecondsDelay) => Delay(millisecondsDelay, default);

    public static Task Delay(int millisecondsDelay, CancellationToken cancellationToken) =>
        Sleep(Alarm.Check(millisecondsDelay, "millisecondsDelay"), cancellationToken);

    public static Task Delay(TimeSpan delay) => Delay(delay, default);

    public static Task Delay(TimeSpan delay, CancellationToken cancellationToken) =>
        Sleep(Alarm.ToMilliseconds(delay, "delay"), cancellationToken);

    public Task WaitAsync(CancellationToken cancellationToken) => Bound<Nothing>(-1, cancellationToken);

    public Task WaitAsync(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        Bound<Nothing>(Alarm.ToMilliseconds(timeout, "timeout"), cancellationToken);

    /// <summary>Does the work of an async member at once, and returns its outcome as a task.</summary>
    internal static async Task<TResult> RunNow<TResult>(Func<TResult> work, CancellationToken token = default) =>
        token.IsCancellationRequested ? await FromCanceled<TResult>(token) : work();

    internal static async Task RunNow(Action work, CancellationToken token = default)
    {
        await (token.IsCancellationRequested ? FromCanceled(token) : CompletedTask);
        work();
    }

    /// <summary>A task whose completion runs no script inline, so that it can be completed under a lock.</summary>
    internal static Task<TResult> NewDetached<TResult>() =>
        new() { details = new TaskDetails { Options = TaskCreationOptions.RunContinuationsAsynchronously } };

    /// <summary>Until this task completes, lets a timeout and a token each call an action.</summary>
    internal void Watch(long milliseconds, Action onTimeout, CancellationToken token, Action onCancel)
    {
        Alarm alarm = milliseconds < 0 ? null : new ActionAlarm(onTimeout);
        alarm?.Set(milliseconds);
        CancellationTokenRegistration registration = token.CanBeCanceled ? token.Register(onCancel) : default;
        if (alarm != null || token.CanBeCanceled)
        {
            WhenCompleted(_ =>
            {
                alarm?.Set(-1);
                registration.Unregister();
            });
        }
    }

    /// <summary>A task that ends as this one does, unless a timeout or a token comes first.</summary>
    private protected Task<TResult> Bound<TResult>(long milliseconds, CancellationToken token)
    {
        var bounded = new Task<TResult>();
        IContinuation link = WhenCompleted(source => bounded.TrySetFrom(source));
        bounded.WhenCompleted(_ => RemoveContinuation(link));
        bounded.Watch(milliseconds, Expire, token, () => bounded.TrySetCanceled(token));
        if (milliseconds == 0)
        {
            Expire();
        }

        return bounded;

        void Expire() => bounded.TrySetException(new TimeoutException());
    }

    private static Task Sleep(long milliseconds, CancellationToken token)
    {
        if (milliseconds == 0 && !token.IsCancellationRequested)
        {
            return CompletedTask;
        }

        var task = new Task<Nothing>();
        task.Watch(milliseconds, () => task.TrySetResult(default), token, () =>
        {
            // The sleeper must not resume inside the call that cancels it.
            task.Details.Options = TaskCreationOptions.RunContinuationsAsynchronously;
            task.TrySetCanceled(token);
        });
        return task;
    }
}
