using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices;

/// <summary>
/// Runs an async method that returns nothing. What it throws is thrown again, where nothing catches it.
/// </summary>
public partial struct AsyncVoidMethodBuilder
{
    private SynchronizationContext home;

    public static AsyncVoidMethodBuilder Create()
    {
        SynchronizationContext home = SynchronizationContext.Current;
        home?.OperationStarted();
        return new AsyncVoidMethodBuilder { home = home };
    }

    public void SetResult()
    {
        home?.OperationCompleted();
        task?.Complete(TaskStatus.RanToCompletion);
    }

    public void SetException(Exception exception)
    {
        Callback.Of(ExceptionDispatchInfo.Capture(exception).Throw, null, home).Continue(null, false);
        SetResult();
    }
}
