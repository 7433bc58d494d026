using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

/// <summary>Runs an async method that returns a <see cref="ValueTask"/>.</summary>
public partial struct AsyncValueTaskMethodBuilder
{
    private bool hasEnded;

    public ValueTask Task => hasEnded ? default : new ValueTask(task ??= new Task<Nothing>());

    public static AsyncValueTaskMethodBuilder Create() => default;

    public void SetResult()
    {
        hasEnded = task == null;
        task?.Complete(TaskStatus.RanToCompletion);
    }

    public void SetException(Exception exception) =>
        (task ??= new Task<Nothing>()).TrySetThrown(Throw.IfNull(exception, "exception"));
}

/// <summary>Runs an async method that returns a <see cref="ValueTask{TResult}"/>.</summary>
public partial struct AsyncValueTaskMethodBuilder<TResult>
{
    private TResult result;
    private bool hasResult;

    public ValueTask<TResult> Task => hasResult ? new(result) : new(task ??= new Task<TResult>());

    public static AsyncValueTaskMethodBuilder<TResult> Create() => default;

    public void SetResult(TResult result)
    {
        if (task == null)
        {
            (this.result, hasResult) = (result, true);
        }
        else
        {
            task.SetResultAlone(result);
        }
    }

    public void SetException(Exception exception) =>
        (task ??= new Task<TResult>()).TrySetThrown(Throw.IfNull(exception, "exception"));
}
