namespace System.Threading;

/// <summary>A place to run callbacks, which awaits come back to. This base class stands for the thread pool.</summary>
public class SynchronizationContext
{
    public static SynchronizationContext Current => Ambient.Current?.Synchronization;

    public static void SetSynchronizationContext(SynchronizationContext syncContext) =>
        Ambient.Set(Ambient.Current?.Execution, syncContext, Ambient.Current?.Scheduler);

    public virtual void Send(SendOrPostCallback d, object state) => d(state);

    public virtual void Post(SendOrPostCallback d, object state) => ThreadPool.QueueUserWorkItem(d.Invoke, state);

    public virtual void OperationStarted()
    {
    }

    public virtual void OperationCompleted()
    {
    }

    public virtual SynchronizationContext CreateCopy() => new();
}
