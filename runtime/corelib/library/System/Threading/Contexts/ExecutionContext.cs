namespace System.Threading;

/// <summary>
/// The values of all async locals at one moment. Inside the library, null stands for one with no values.
/// </summary>
public sealed class ExecutionContext : IDisposable
{
    private readonly (IAsyncLocal Local, object Value)[] values;
    private readonly bool isSuppressed;

    private ExecutionContext((IAsyncLocal, object)[] values, bool isSuppressed) =>
        (this.values, this.isSuppressed) = (values, isSuppressed);

    /// <summary>The context that work started here inherits.</summary>
    internal static ExecutionContext Flowing =>
        Ambient.Current?.Execution is { isSuppressed: false } flows ? flows : null;

    private static ExecutionContext CurrentOrEmpty => Ambient.Current?.Execution ?? new ExecutionContext([], false);

    public static ExecutionContext Capture() => IsFlowSuppressed() ? null : CurrentOrEmpty;

    public static bool IsFlowSuppressed() => Ambient.Current?.Execution?.isSuppressed ?? false;

    public static AsyncFlowControl SuppressFlow()
    {
        bool wasFlowing = !IsFlowSuppressed();
        Install(new ExecutionContext(CurrentOrEmpty.values, true));
        return new AsyncFlowControl(wasFlowing);
    }

    public static void RestoreFlow() => Install(IsFlowSuppressed()
        ? new ExecutionContext(CurrentOrEmpty.values, false)
        : throw new InvalidOperationException("Cannot restore context flow when it is not suppressed."));

    public static void Restore(ExecutionContext executionContext) => Ambient.Enter(
        executionContext ?? throw new InvalidOperationException("Cannot call Set on a null context"));

    public static void Run(ExecutionContext executionContext, ContextCallback callback, object state)
    {
        Ambient saved = Ambient.Current;
        Restore(executionContext);
        try
        {
            callback(state);
        }
        finally
        {
            Ambient.Restore(saved);
        }
    }

    public ExecutionContext CreateCopy() => this;

    public void Dispose()
    {
    }

    internal static object ValueOf(ExecutionContext context, IAsyncLocal local) =>
        context?.IndexOf(local) is >= 0 and int index ? context.values[index].Value : null;

    internal static void SetValue(IAsyncLocal local, object value)
    {
        ExecutionContext context = CurrentOrEmpty;
        ReadOnlySpan<(IAsyncLocal, object)> old = context.values;
        int index = context.IndexOf(local);
        (IAsyncLocal, object)[] others = index < 0 ? context.values : [.. old[..index], .. old[(index + 1)..]];
        Install(new ExecutionContext(value == null ? others : [.. others, (local, value)], context.isSuppressed));
    }

    internal static void AnnounceSwitch(ExecutionContext previous, ExecutionContext next)
    {
        foreach (var (local, value) in previous?.values ?? [])
        {
            local.Announce(value, ValueOf(next, local), true);
        }

        foreach (var (local, value) in next?.values ?? [])
        {
            if (ValueOf(previous, local) == null)
            {
                local.Announce(null, value, true);
            }
        }
    }

    private static void Install(ExecutionContext context) =>
        Ambient.Set(context, Ambient.Current?.Synchronization, Ambient.Current?.Scheduler);

    private int IndexOf(IAsyncLocal local)
    {
        int index = values.Length - 1;
        while (index >= 0 && values[index].Local != local)
        {
            index--;
        }

        return index;
    }
}
