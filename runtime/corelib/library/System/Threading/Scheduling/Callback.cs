using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace System.Threading;

/// <summary>
/// A delegate, with the execution context to run it in and the <see cref="Ambient.Home"/> to run it at.
/// </summary>
internal sealed class Callback(Action<object> action, object state, ExecutionContext context, object home) : IResumption
{
    public static Callback Flowing(Action continuation) => Of(continuation, ExecutionContext.Flowing);

    public static Callback Of(Action continuation, ExecutionContext context = null, object home = null) =>
        new(static action => ((Action)action)(), Throw.IfNull(continuation, "continuation"), context, home);

    /// <summary>Makes a resumption come back to the caller's home, if the caller has one.</summary>
    public static IResumption AtHome(IResumption resumption) =>
        Ambient.Home is { } home ? new Callback(Execute, resumption, null, home) : resumption;

    public static void Execute(object work) => ((IThreadPoolWorkItem)work).Execute();

    /// <summary>Whether code that belongs at a home can run right here.</summary>
    public static bool CanRunHere(object home) =>
        Ambient.Home == home && RuntimeHelpers.TryEnsureSufficientExecutionStack();

    public void Execute()
    {
        Ambient saved = Ambient.Enter(context);
        try
        {
            action(state);
        }
        finally
        {
            Ambient.Restore(saved);
        }
    }

    public void Continue(Task completed, bool mayInline)
    {
        if (mayInline && CanRunHere(home))
        {
            Execute();
        }
        else if (home == null)
        {
            WorkQueue.Add(this);
        }
        else
        {
            Post();
        }
    }

    private void Post()
    {
        if (home is SynchronizationContext synchronization)
        {
            synchronization.Post(Execute, this);
        }
        else
        {
            new Task(Execute, this).Start((TaskScheduler)home);
        }
    }
}
