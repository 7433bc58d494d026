using System.Collections.Generic;

namespace System.Threading.Tasks;

/// <summary>Decides where and when tasks run.</summary>
public abstract class TaskScheduler
{
    private static int lastId;

    /// <summary>Never raised: tasks have no finalizers.</summary>
    public static event EventHandler<UnobservedTaskExceptionEventArgs> UnobservedTaskException;

    public static TaskScheduler Default { get; } = new PoolScheduler();

    public static TaskScheduler Current => Ambient.Current?.Scheduler ?? Default;

    public int Id { get; } = Interlocked.Increment(ref lastId);

    public virtual int MaximumConcurrencyLevel => int.MaxValue;

    public static TaskScheduler FromCurrentSynchronizationContext() => new ContextScheduler(
        SynchronizationContext.Current
        ?? throw new InvalidOperationException(
            "The current SynchronizationContext may not be used as a TaskScheduler."));

    internal bool TryInline(Task task, bool wasQueued) => TryExecuteTaskInline(task, wasQueued);

    protected internal abstract void QueueTask(Task task);

    protected internal virtual bool TryDequeue(Task task) => false;

    protected abstract bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued);

    protected abstract IEnumerable<Task> GetScheduledTasks();

    protected bool TryExecuteTask(Task task) => task.Job.TryRun();

    private sealed class PoolScheduler : TaskScheduler
    {
        protected internal override void QueueTask(Task task)
        {
            if ((task.CreationOptions & TaskCreationOptions.LongRunning) != 0 && Thread.IsGranted())
            {
                new Thread(task.Job.Execute) { IsBackground = true }.UnsafeStart();
            }
            else
            {
                WorkQueue.Add(task.Job);
            }
        }

        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) => TryExecuteTask(task);

        protected override IEnumerable<Task> GetScheduledTasks() => null;
    }

    private sealed class ContextScheduler(SynchronizationContext context) : TaskScheduler
    {
        public override int MaximumConcurrencyLevel => 1;

        protected internal override void QueueTask(Task task) => context.Post(Callback.Execute, task.Job);

        protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) =>
            SynchronizationContext.Current == context && TryExecuteTask(task);

        protected override IEnumerable<Task> GetScheduledTasks() => null;
    }
}
