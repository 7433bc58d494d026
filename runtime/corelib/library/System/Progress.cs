using System.Threading;

namespace System;

/// <summary>Passes reports to handlers, in the synchronization context that it was made in.</summary>
public class Progress<T> : IProgress<T>
{
    private readonly SynchronizationContext context = SynchronizationContext.Current ?? new SynchronizationContext();
    private readonly Action<T> handler;

    public Progress()
    {
    }

    public Progress(Action<T> handler) => this.handler = Throw.IfNull(handler, "handler");

    public event EventHandler<T> ProgressChanged;

    void IProgress<T>.Report(T value) => OnReport(value);

    protected virtual void OnReport(T value) => context.Post(
        _ =>
        {
            handler?.Invoke(value);
            ProgressChanged?.Invoke(this, value);
        },
        null);
}
