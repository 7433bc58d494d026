using System.Runtime.CompilerServices;

namespace System.Threading.Tasks;

/// <summary>
/// A step of the library's own that follows a task, and is always taken at once. With no action, it wakes the thread
/// that waits on it.
/// </summary>
internal sealed class CompletionAction(Action<Task> action) : IContinuation
{
    public void Continue(Task completed, bool mayInline)
    {
        if (action == null)
        {
            Pump.Wake(this);
        }
        else if (RuntimeHelpers.TryEnsureSufficientExecutionStack())
        {
            action(completed);
        }
        else
        {
            Postpone(completed);
        }
    }

    private void Postpone(Task completed) => WorkQueue.Add(Callback.Of(() => action(completed)));
}
