using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks;

/// <summary>
/// The delegate of a task, and its way through a scheduler. Each step is a compare-and-swap of the task's status, so
/// that of a worker, a waiter and a cancellation, exactly one gets the task.
/// </summary>
internal sealed class TaskJob : TaskDetails, IThreadPoolWorkItem
{
    public const TaskCreationOptions AllOptions = (TaskCreationOptions)0x5F;

    [ThreadStatic]
    private static TaskJob current;

    private readonly ExecutionContext context = ExecutionContext.Flowing;
    private Delegate body;
    private TaskScheduler scheduler;
    private CancellationTokenRegistration registration;
    private ExceptionDispatchInfo thrown;

    // The body, and each attached child that has not completed.
    private int unfinished = 1;
    private List<Task> children;

    public TaskJob(Delegate body, object state, CancellationToken token, TaskCreationOptions options)
    {
        (this.body, AsyncState, Token) = (body, state, token);
        Options = (options & ~AllOptions) == 0 ? options : throw new ArgumentOutOfRangeException("creationOptions");
    }

    public static TaskJob Current => current;

    public Task Task { get; private set; }

    public void Attach(Task task)
    {
        Task = task;
        if (Has(TaskCreationOptions.AttachedToParent) && current?.Has(TaskCreationOptions.DenyChildAttach) == false)
        {
            current.Adopt(task);
        }

        if (Token.CanBeCanceled)
        {
            registration = Token.UnsafeRegister(static job => ((TaskJob)job).CancelIfUnstarted(), this);
        }
    }

    /// <summary>Starts the task when another has completed.</summary>
    public void StartAfter(Task antecedent, TaskContinuationOptions options, TaskScheduler scheduler)
    {
        var trigger = new Trigger(this, options, Throw.IfNull(scheduler, "scheduler"));
        if (Task.TryMove(TaskStatus.Created, TaskStatus.WaitingForActivation)
            && !antecedent.TryAddContinuation(trigger))
        {
            trigger.Continue(antecedent, true);
        }
    }

    public void Start(TaskScheduler scheduler, bool inline)
    {
        if (!TryStart(TaskStatus.Created, Throw.IfNull(scheduler, "scheduler"), inline))
        {
            Throw.InvalidOperation(Task.IsCompleted
                ? "Start may not be called on a task that has completed."
                : "Start may not be called on a task that was already started.");
        }
    }

    public bool TryStart(TaskStatus from, TaskScheduler scheduler, bool inline)
    {
        if (!Task.TryMove(from, TaskStatus.WaitingToRun))
        {
            return false;
        }

        this.scheduler = scheduler;
        if (!(inline && TryInline(wasQueued: false)))
        {
            scheduler.QueueTask(Task);
        }

        return true;
    }

    /// <summary>
    /// Lets a worker that would block on a queued task run it, so that nested waits need no more threads.
    /// </summary>
    public void TryRunForWaiter()
    {
        bool isWorker = scheduler != TaskScheduler.Default || Thread.CurrentThread.IsThreadPoolThread
            || !Thread.IsGranted();
        if (isWorker && scheduler != null && Task.Status == TaskStatus.WaitingToRun)
        {
            TryInline(wasQueued: true);
        }
    }

    public void Execute() => TryRun();

    public bool TryRun()
    {
        if (!Task.TryMove(TaskStatus.WaitingToRun, TaskStatus.Running))
        {
            return false;
        }

        registration.Unregister();
        if (Token.IsCancellationRequested)
        {
            Task.TrySetCanceled(Token);
            return true;
        }

        RunBody();
        if (children != null)
        {
            Task.TryMove(TaskStatus.Running, TaskStatus.WaitingForChildrenToComplete);
        }

        FinishPart();
        return true;
    }

    private bool Has(TaskCreationOptions option) => (Options & option) != 0;

    private bool TryInline(bool wasQueued) =>
        RuntimeHelpers.TryEnsureSufficientExecutionStack() && scheduler.TryInline(Task, wasQueued);

    private void RunBody()
    {
        TaskJob outer = current;
        Ambient saved = Ambient.Enter(context);
        TaskScheduler shown = scheduler == TaskScheduler.Default || Has(TaskCreationOptions.HideScheduler)
            ? null
            : scheduler;
        if (shown != saved?.Scheduler)
        {
            Ambient.Set(context, saved?.Synchronization, shown);
        }

        current = this;
        try
        {
            Task.Invoke(body);
        }
        catch (Exception failure)
        {
            thrown = ExceptionDispatchInfo.Capture(failure);
        }

        (current, body) = (outer, null);
        Ambient.Restore(saved);
    }

    private void Adopt(Task child)
    {
        (children ??= []).Add(child);
        Interlocked.Increment(ref unfinished);
        child.WhenCompleted(_ => FinishPart());
    }

    private void FinishPart()
    {
        if (children != null && Interlocked.Decrement(ref unfinished) > 0)
        {
            return;
        }

        if (thrown == null && children == null)
        {
            Task.Complete(TaskStatus.RanToCompletion);
        }
        else
        {
            FinishWithFailures();
        }
    }

    private void FinishWithFailures()
    {
        bool isCanceled = thrown?.SourceException is OperationCanceledException canceled
            && Token.IsCancellationRequested && canceled.CancellationToken == Token;
        ExceptionDispatchInfo own = isCanceled ? null : thrown;
        List<Exception> failures = own == null ? [] : [own.SourceException];
        foreach (Task child in children?.FindAll(static child => child.IsFaulted) ?? [])
        {
            failures.Add(child.Exception);
        }

        if (failures.Count > 0)
        {
            Task.TrySetExceptions(failures, own);
        }
        else if (isCanceled)
        {
            Task.TrySetCanceled(Token, thrown);
        }
        else
        {
            Task.Complete(TaskStatus.RanToCompletion);
        }
    }

    private void CancelIfUnstarted()
    {
        for (TaskStatus seen; (seen = Task.Status) < TaskStatus.Running;)
        {
            if (Task.TryMove(seen, TaskStatus.Running))
            {
                registration.Unregister();
                Task.TrySetCanceled(Token);
            }
        }
    }

    private sealed class Trigger(TaskJob job, TaskContinuationOptions options, TaskScheduler scheduler) : IContinuation
    {
        public void Continue(Task completed, bool mayInline)
        {
            TaskContinuationOptions veto = completed.IsFaulted ? TaskContinuationOptions.NotOnFaulted
                : completed.IsCanceled ? TaskContinuationOptions.NotOnCanceled
                : TaskContinuationOptions.NotOnRanToCompletion;
            if ((options & veto) != 0)
            {
                job.CancelIfUnstarted();
                return;
            }

            bool inline = mayInline && (options & TaskContinuationOptions.ExecuteSynchronously) != 0;
            job.TryStart(TaskStatus.WaitingForActivation, scheduler, inline);
        }
    }
}
