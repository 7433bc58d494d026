using System.Collections.Generic;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace System.Threading.Tasks;

/// <summary>An operation that completes later. This part has its state, and the ways to wait for it.</summary>
public partial class Task : IAsyncResult, IDisposable
{
    private static int lastId;

    // A TaskStatus. Whoever completes the task stores its outcome first, and then this with release order.
    private int status;
    private TaskDetails details;

    /// <summary>Makes a task that runs no delegate.</summary>
    internal Task(TaskStatus status) => this.status = (int)status;

    public static int? CurrentId => TaskJob.Current?.Task.Id;

    public TaskStatus Status => (TaskStatus)Intrinsic.VolatileRead(in status);

    public bool IsCompleted => Status >= TaskStatus.RanToCompletion;

    public bool IsCompletedSuccessfully => Status == TaskStatus.RanToCompletion;

    public bool IsCanceled => Status == TaskStatus.Canceled;

    public bool IsFaulted => Status == TaskStatus.Faulted;

    public AggregateException Exception => IsFaulted ? new AggregateException(details.Failures) : null;

    public object AsyncState => details?.AsyncState;

    public TaskCreationOptions CreationOptions => details?.Options ?? TaskCreationOptions.None;

    public int Id
    {
        get
        {
            if (Details.Id == 0)
            {
                Interlocked.CompareExchange(ref details.Id, Interlocked.Increment(ref lastId), 0);
            }

            return details.Id;
        }
    }

    bool IAsyncResult.CompletedSynchronously => false;

    WaitHandle IAsyncResult.AsyncWaitHandle
    {
        get
        {
            var handle = new ManualResetEvent(false);
            WhenCompleted(_ => handle.Set());
            return handle;
        }
    }

    internal CancellationToken CancellationToken => details?.Token ?? default;

    internal TaskDetails Details => details ?? Intrinsic.CompareExchange(ref details, new(), null) ?? details;

    /// <summary>What a wait for a task that did not succeed reports.</summary>
    internal List<Exception> Failures => IsFaulted ? details.Failures : [new TaskCanceledException(this)];

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        if (!Block(Thread.CheckTimeout(millisecondsTimeout), cancellationToken))
        {
            return false;
        }

        if (IsCanceled)
        {
            cancellationToken.ThrowIfCancellationRequested();
        }

        return IsCompletedSuccessfully ? true : throw new AggregateException(Failures);
    }

    public TaskAwaiter GetAwaiter() => new(this);

    public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) =>
        ConfigureAwait(ToOptions(continueOnCapturedContext));

    public ConfiguredTaskAwaitable ConfigureAwait(ConfigureAwaitOptions options) => new(this, options);

    public void Dispose() => Dispose(true);

    internal static ConfigureAwaitOptions ToOptions(bool continueOnCapturedContext) =>
        continueOnCapturedContext ? ConfigureAwaitOptions.ContinueOnCapturedContext : ConfigureAwaitOptions.None;

    internal void Await(IResumption resumption, bool returnsHome) =>
        AddContinuation(returnsHome ? Callback.AtHome(resumption) : resumption);

    /// <summary>Ends an await: throws the first failure itself, and not an aggregate.</summary>
    internal void EndAwait(bool throws = true)
    {
        if (!IsCompletedSuccessfully)
        {
            EndAwaitSlowly(throws);
        }
    }

    /// <summary>Waits for completion, of whatever kind. Returns false at the timeout.</summary>
    internal bool Block(int milliseconds = Timeout.Infinite, CancellationToken token = default)
    {
        if (milliseconds < 0 && !token.CanBeCanceled)
        {
            (details as TaskJob)?.TryRunForWaiter();
        }

        if (IsCompleted)
        {
            return true;
        }

        var gate = new CompletionAction(null);
        AddContinuation(gate);
        try
        {
            lock (gate)
            {
                return Pump.WaitUntil(gate, () => IsCompleted, milliseconds, token);
            }
        }
        finally
        {
            RemoveContinuation(gate);
        }
    }

    protected virtual void Dispose(bool disposing)
    {
        if (disposing && !IsCompleted)
        {
            Throw.InvalidOperation(
                "A task may only be disposed if it is in a completion state (RanToCompletion, Faulted or Canceled).");
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void EndAwaitSlowly(bool throws)
    {
        Block();
        if (throws && !IsCompletedSuccessfully)
        {
            details.FirstFailure?.Throw();
            throw new TaskCanceledException(this);
        }
    }
}
