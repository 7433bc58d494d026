using System;
using System.Threading;
using System.Threading.Tasks;

namespace Claret;

/// <summary>Joins tasks to the host's futures.</summary>
internal static partial class HostSupport
{
    /// <summary>The state of a task that a future completes.</summary>
    private abstract class Promise
    {
        public CancellationTokenRegistration Registration;

        public abstract void Settle(object value, Exception failure);
    }

    private sealed class Promise<T> : Promise
    {
        public readonly TaskCompletionSource<T> Source;

        // The future may complete on any thread, where no script should run.
        public Promise() => Source = new(this, TaskCreationOptions.RunContinuationsAsynchronously);

        public override void Settle(object value, Exception failure)
        {
            Registration.Dispose();
            _ = failure == null ? Source.TrySetResult((T)value) : Source.TrySetException(failure);
        }
    }

    public static Task NewTask(object token, Action canceled) => NewTask<object>(token, canceled);

    public static Task<T> NewTask<T>(object token, Action canceled)
    {
        var promise = new Promise<T>();
        if (token is CancellationToken cancellation)
        {
            promise.Registration = cancellation.Register(() =>
            {
                canceled();
                promise.Source.TrySetCanceled(cancellation);
            });
        }

        return promise.Source.Task;
    }

    public static void Settle(object task, object value, object failure) =>
        ((Promise)((Task)task).AsyncState).Settle(value, (Exception)failure);

    public static object NewSource() => new CancellationTokenSource();

    public static CancellationToken TokenOf(object source) => ((CancellationTokenSource)source).Token;

    public static void Cancel(object source) =>
        ThreadPool.UnsafeQueueUserWorkItem(static it => ((CancellationTokenSource)it).Cancel(), source);

    public static void Notify(Task task, Action completed) => task.WhenCompleted(_ => completed());

    public static void ResultOf(Task task) => task.GetAwaiter().GetResult();

    public static T ResultOf<T>(Task<T> task) => task.GetAwaiter().GetResult();
}
