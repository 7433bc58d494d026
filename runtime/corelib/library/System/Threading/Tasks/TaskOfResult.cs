using System.Runtime.CompilerServices;

namespace System.Threading.Tasks;

/// <summary>A task with a result. The library's tasks that have none are a <c>Task&lt;Nothing&gt;</c>.</summary>
public partial class Task<TResult> : Task
{
    internal TResult result;

    /// <summary>Makes a task that runs no delegate, and that something else will complete.</summary>
    internal Task() : base(TaskStatus.WaitingForActivation)
    {
    }

    internal Task(TaskStatus status, TResult result) : base(status) => this.result = result;

    internal Task(TaskJob job) : base(job)
    {
    }

    public static new TaskFactory<TResult> Factory => field ??= new TaskFactory<TResult>();

    public TResult Result
    {
        get
        {
            if (!IsCompletedSuccessfully)
            {
                Wait();
            }

            return result;
        }
    }

    public new TaskAwaiter<TResult> GetAwaiter() => new(this);

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
        new(this, ToOptions(continueOnCapturedContext));

    public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(ConfigureAwaitOptions options) =>
        (options & ConfigureAwaitOptions.SuppressThrowing) == 0
            ? new(this, options)
            : throw new ArgumentOutOfRangeException("options", "Only a task with no result can suppress throwing.");

    public new Task<TResult> WaitAsync(CancellationToken cancellationToken) => Bound<TResult>(-1, cancellationToken);

    public new Task<TResult> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken = default) =>
        Bound<TResult>(Alarm.ToMilliseconds(timeout, "timeout"), cancellationToken);

    internal TResult EndAwait()
    {
        EndAwait(throws: true);
        return result;
    }

    internal bool TrySetResult(TResult value)
    {
        bool isClaimed = TryClaim();
        if (isClaimed)
        {
            SetResultAlone(value);
        }

        return isClaimed;
    }

    /// <summary>Completes a task that nothing else can complete.</summary>
    internal void SetResultAlone(TResult value)
    {
        result = value;
        Complete(TaskStatus.RanToCompletion);
    }

    /// <summary>Takes the outcome of a completed task.</summary>
    internal bool TrySetFrom(Task source) => source.IsCompletedSuccessfully
        ? TrySetResult(source is Task<TResult> typed ? typed.result : default)
        : TryFailLike(source);

    internal override void Invoke(Delegate body) => result = ((Func<TResult>)body)();
}
