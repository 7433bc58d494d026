namespace System.Threading.Tasks;

// Tasks that run a delegate.
public partial class Task
{
    /// <summary>Makes a task that has yet to be started.</summary>
    internal Task(TaskJob job)
    {
        details = job;
        job.Attach(this);
    }

    public static TaskFactory Factory => field ??= new TaskFactory();

    internal TaskJob Job => details as TaskJob
        ?? throw new InvalidOperationException("Start may not be called on a promise-style task.");

    public static Task Run(Action action) => Run(action, default);

    public static Task Run(Action action, CancellationToken cancellationToken) =>
        Started(new Task(PoolJob(Throw.IfNull(action, "action"), cancellationToken)), TaskScheduler.Default);

    public static Task<TResult> Run<TResult>(Func<TResult> function) => Run(function, default);

    public static Task<TResult> Run<TResult>(Func<TResult> function, CancellationToken cancellationToken) => Started(
        new Task<TResult>(PoolJob(Throw.IfNull(function, "function"), cancellationToken)), TaskScheduler.Default);

    public static Task Run(Func<Task> function) => Run(function, default);

    public static Task Run(Func<Task> function, CancellationToken cancellationToken) =>
        Follow<Task, Nothing>(Run<Task>(function, cancellationToken), true);

    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function) => Run<TResult>(function, default);

    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function, CancellationToken cancellationToken) =>
        Follow<Task<TResult>, TResult>(Run<Task<TResult>>(function, cancellationToken), true);

    public void Start() => Start(TaskScheduler.Current);

    public void Start(TaskScheduler scheduler) => Job.Start(scheduler, inline: false);

    public void RunSynchronously() => RunSynchronously(TaskScheduler.Current);

    public void RunSynchronously(TaskScheduler scheduler)
    {
        Job.Start(scheduler, inline: true);
        Block();
    }

    internal static TTask Started<TTask>(TTask task, TaskScheduler scheduler) where TTask : Task
    {
        task.Job.TryStart(TaskStatus.Created, Throw.IfNull(scheduler, "scheduler"), inline: false);
        return task;
    }

    /// <summary>A task that ends as the task that <paramref name="outer"/> gives does.</summary>
    /// <param name="isAsyncBody">Whether a cancellation that <paramref name="outer"/> throws counts as one.</param>
    internal static Task<TResult> Follow<TInner, TResult>(Task<TInner> outer, bool isAsyncBody) where TInner : Task
    {
        var follower = new Task<TResult>();
        outer.WhenCompleted(_ =>
        {
            if (outer.IsCompletedSuccessfully && outer.result != null)
            {
                outer.result.WhenCompleted(inner => follower.TrySetFrom(inner));
            }
            else if (outer.IsCompletedSuccessfully)
            {
                follower.TrySetCanceled(default);
            }
            else if (isAsyncBody && outer.IsFaulted)
            {
                follower.TrySetThrown(outer.Failures[0]);
            }
            else
            {
                follower.TryFailLike(outer);
            }
        });
        return follower;
    }

    internal virtual void Invoke(Delegate body) => ((Action)body)();

    private protected static TaskCreationOptions ToCreationOptions(TaskContinuationOptions options) =>
        (TaskCreationOptions)options & TaskJob.AllOptions;

    private static TaskJob PoolJob(Delegate body, CancellationToken token) =>
        new(body, null, token, TaskCreationOptions.DenyChildAttach);
}
