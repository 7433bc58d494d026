using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

/// <summary>
/// The task of an async method that has suspended. It is also the continuation that resumes the method.
/// </summary>
internal abstract class AsyncMethodTask<TResult> : Task<TResult>, IResumption
{
    protected ExecutionContext context;
    private Action resume;

    public Action Resume => resume ??= Execute;

    public abstract void Execute();

    public void Continue(Task completed, bool mayInline)
    {
        if (mayInline && Callback.CanRunHere(null))
        {
            Execute();
        }
        else
        {
            WorkQueue.Add(this);
        }
    }
}

internal sealed class AsyncMethodTask<TResult, TMachine> : AsyncMethodTask<TResult> where TMachine : IAsyncStateMachine
{
    private TMachine machine;

    /// <summary>
    /// Moves a machine to the heap, unless it is there. <paramref name="task"/> is its builder's field.
    /// </summary>
    public static AsyncMethodTask<TResult, TMachine> Suspend(ref Task<TResult> task, ref TMachine machine)
    {
        if (task is not AsyncMethodTask<TResult, TMachine> moved)
        {
            Task<TResult> exposed = task;
            task = moved = new AsyncMethodTask<TResult, TMachine>();
            moved.machine = machine;
            if (exposed != null)
            {
                moved.Forward(exposed);
            }
        }

        moved.context = ExecutionContext.Flowing;
        return moved;
    }

    public override void Execute()
    {
        Ambient saved = Ambient.Enter(context);
        machine.MoveNext();
        Ambient.Restore(saved);
        if (IsCompleted)
        {
            machine = default;
        }
    }

    // A builder that wraps the library's may ask for the task before the first await.
    private void Forward(Task<TResult> exposed) => WhenCompleted(done => exposed.TrySetFrom(done));
}
