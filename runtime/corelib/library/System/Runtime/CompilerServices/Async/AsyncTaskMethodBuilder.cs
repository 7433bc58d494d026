using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

/// <summary>Runs an async method that returns a <see cref="Threading.Tasks.Task"/>.</summary>
public partial struct AsyncTaskMethodBuilder
{
    public Task Task => task ??= new Task<Nothing>();

    public static AsyncTaskMethodBuilder Create() => default;

    public void SetResult()
    {
        if (task == null)
        {
            task = Intrinsic.As<Task<Nothing>>(Task.CompletedTask);
        }
        else
        {
            task.Complete(TaskStatus.RanToCompletion);
        }
    }

    public void SetException(Exception exception) => Task.TrySetThrown(Throw.IfNull(exception, "exception"));
}

/// <summary>Runs an async method that returns a <see cref="Task{TResult}"/>.</summary>
public partial struct AsyncTaskMethodBuilder<TResult>
{
    public Task<TResult> Task => task ??= new Task<TResult>();

    public static AsyncTaskMethodBuilder<TResult> Create() => default;

    public void SetResult(TResult result)
    {
        if (task == null)
        {
            task = new Task<TResult>(TaskStatus.RanToCompletion, result);
        }
        else
        {
            task.SetResultAlone(result);
        }
    }

    public void SetException(Exception exception) => Task.TrySetThrown(Throw.IfNull(exception, "exception"));
}
