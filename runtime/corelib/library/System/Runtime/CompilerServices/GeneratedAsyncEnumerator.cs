using System.Collections.Generic;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

namespace System.Runtime.CompilerServices;

/// <summary>
/// The base of the class that the compiler makes for an async iterator. Each run of <see cref="MoveNext"/> ends by
/// awaiting, or with one of the three reports.
/// </summary>
internal abstract class GeneratedAsyncEnumerator<T>
    : IAsyncEnumerator<T>, IAsyncStateMachine, IValueTaskSource<bool>, IValueTaskSource
{
    /// <summary>0 before the start, positive when suspended, and -1 while it runs.</summary>
    protected int state;

    /// <summary>Tells <see cref="MoveNext"/> to leave at once, through the pending <c>finally</c> blocks.</summary>
    protected bool disposing;

    protected T current;

    private bool isBusy;
    private bool hasEnded;
    private AsyncIteratorMethodBuilder builder = AsyncIteratorMethodBuilder.Create();
    private ManualResetValueTaskSourceCore<bool> step;

    public T Current => current;

    public abstract void MoveNext();

    public ValueTask<bool> MoveNextAsync()
    {
        if (hasEnded)
        {
            return default;
        }

        short version = Advance();
        return step.GetStatus(version) == ValueTaskSourceStatus.Succeeded
            ? new ValueTask<bool>(step.GetResult(version))
            : new ValueTask<bool>(this, version);
    }

    public ValueTask DisposeAsync()
    {
        if (hasEnded)
        {
            return default;
        }

        if (isBusy)
        {
            throw new NotSupportedException();
        }

        if (state == 0)
        {
            End();
            return default;
        }

        disposing = true;
        return new ValueTask(this, Advance());
    }

    protected void AwaitOnCompleted<TAwaiter>(ref TAwaiter awaiter)
        where TAwaiter : INotifyCompletion
    {
        var machine = this;
        builder.AwaitOnCompleted(ref awaiter, ref machine);
    }

    protected void AwaitUnsafeOnCompleted<TAwaiter>(ref TAwaiter awaiter)
        where TAwaiter : ICriticalNotifyCompletion
    {
        var machine = this;
        builder.AwaitUnsafeOnCompleted(ref awaiter, ref machine);
    }

    protected void ReportElement()
    {
        isBusy = false;
        step.SetResult(true);
    }

    protected void ReportEnd()
    {
        End();
        step.SetResult(false);
    }

    protected void ReportFailure(Exception exception)
    {
        End();
        step.SetException(exception);
    }

    protected virtual void End()
    {
        hasEnded = true;
        current = default;
        builder.Complete();
    }

    private short Advance()
    {
        isBusy = true;
        step.Reset();
        short version = step.Version;
        var machine = this;
        builder.MoveNext(ref machine);
        return version;
    }

    void IAsyncStateMachine.SetStateMachine(IAsyncStateMachine stateMachine)
    {
        // A class is never boxed, so there is no other copy to hear of.
    }

    bool IValueTaskSource<bool>.GetResult(short token) => step.GetResult(token);

    void IValueTaskSource.GetResult(short token) => step.GetResult(token);

    public ValueTaskSourceStatus GetStatus(short token) => step.GetStatus(token);

    public void OnCompleted(
        Action<object> continuation, object argument, short token, ValueTaskSourceOnCompletedFlags flags) =>
        step.OnCompleted(continuation, argument, token, flags);
}
