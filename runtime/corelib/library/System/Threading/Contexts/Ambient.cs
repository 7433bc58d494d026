using System.Threading.Tasks;

namespace System.Threading;

/// <summary>
/// The contexts that a thread runs in. Most scripts never set one, and until one does, saving and restoring them costs
/// one test of a static.
/// </summary>
internal sealed class Ambient(
    ExecutionContext execution, SynchronizationContext synchronization, TaskScheduler scheduler)
{
    public readonly ExecutionContext Execution = execution;
    public readonly SynchronizationContext Synchronization = synchronization;

    /// <summary>The scheduler of the running task, unless that is the default one.</summary>
    public readonly TaskScheduler Scheduler = scheduler;

    [ThreadStatic]
    private static Ambient current;
    private static bool isUsed;

    /// <summary>Null if no context is set.</summary>
    public static Ambient Current => isUsed ? OfThread() : null;

    /// <summary>
    /// The synchronization context or task scheduler that an await comes back to; null for any thread.
    /// </summary>
    public static object Home => isUsed ? FindHome() : null;

    public static void Restore(Ambient saved)
    {
        if (isUsed)
        {
            Switch(saved);
        }
    }

    /// <summary>Switches to an execution context, and returns what to restore afterwards.</summary>
    public static Ambient Enter(ExecutionContext execution) => isUsed ? EnterSlowly(execution) : null;

    public static void Set(ExecutionContext execution, SynchronizationContext synchronization, TaskScheduler scheduler)
    {
        isUsed = true;
        current = new Ambient(execution, synchronization, scheduler);
    }

    private static Ambient OfThread() => current;

    private static object FindHome() =>
        current?.Synchronization is { } context && context.GetType() != typeof(SynchronizationContext)
            ? context
            : current?.Scheduler;

    private static Ambient EnterSlowly(ExecutionContext execution)
    {
        Ambient saved = current;
        if (saved?.Execution != execution)
        {
            Switch(new Ambient(execution, saved?.Synchronization, saved?.Scheduler));
        }

        return saved;
    }

    private static void Switch(Ambient next)
    {
        ExecutionContext previous = current?.Execution;
        current = next;
        if (previous != next?.Execution)
        {
            ExecutionContext.AnnounceSwitch(previous, next?.Execution);
        }
    }
}
