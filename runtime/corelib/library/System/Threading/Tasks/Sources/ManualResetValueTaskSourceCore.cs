using System.Runtime;
using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks.Sources;

/// <summary>The inside of a value task's source that is used again after each <see cref="Reset"/>.</summary>
public struct ManualResetValueTaskSourceCore<TResult>
{
    private const string Completed = "completed";

    // Null, the one Callback that waits, or Completed, which is stored after the outcome.
    private object continuation;
    private ExceptionDispatchInfo failure;
    private TResult result;

    public bool RunContinuationsAsynchronously { get; set; }

    public short Version { get; private set; }

    private bool IsCompleted => Intrinsic.VolatileRead(in continuation) == (object)Completed;

    public void Reset()
    {
        Version++;
        (continuation, failure, result) = (null, null, default);
    }

    public void SetResult(TResult result)
    {
        this.result = result;
        Complete();
    }

    public void SetException(Exception error)
    {
        failure = ExceptionDispatchInfo.Capture(error);
        Complete();
    }

    public ValueTaskSourceStatus GetStatus(short token)
    {
        Require(token == Version);
        return !IsCompleted ? ValueTaskSourceStatus.Pending
            : failure == null ? ValueTaskSourceStatus.Succeeded
            : failure.SourceException is OperationCanceledException ? ValueTaskSourceStatus.Canceled
            : ValueTaskSourceStatus.Faulted;
    }

    public TResult GetResult(short token)
    {
        Require(token == Version && IsCompleted);
        failure?.Throw();
        return result;
    }

    public void OnCompleted(
        Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags)
    {
        Require(token == Version);
        var callback = new Callback(
            Throw.IfNull(continuation, "continuation"),
            state,
            (flags & ValueTaskSourceOnCompletedFlags.FlowExecutionContext) != 0 ? ExecutionContext.Flowing : null,
            (flags & ValueTaskSourceOnCompletedFlags.UseSchedulingContext) != 0 ? Ambient.Home : null);
        if (Intrinsic.CompareExchange(ref this.continuation, callback, null) != null)
        {
            Require(IsCompleted);
            callback.Continue(null, false);
        }
    }

    private static void Require(bool isValid)
    {
        if (!isValid)
        {
            throw new InvalidOperationException();
        }
    }

    private void Complete()
    {
        bool mayInline = !RunContinuationsAsynchronously;
        object waiting = Intrinsic.Exchange(ref continuation, Completed);
        Require(waiting != (object)Completed);
        (waiting as Callback)?.Continue(null, mayInline);
    }
}
