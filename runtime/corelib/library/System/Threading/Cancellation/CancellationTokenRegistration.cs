using System.Threading.Tasks;

namespace System.Threading;

/// <summary>A callback that is waiting for a token to be canceled.</summary>
public readonly record struct CancellationTokenRegistration : IDisposable, IAsyncDisposable
{
    private readonly CancellationTokenSource.Subscription subscription;

    internal CancellationTokenRegistration(CancellationTokenSource.Subscription subscription) =>
        this.subscription = subscription;

    public CancellationToken Token => new(subscription?.Source);

    /// <summary>Removes the callback. Returns false if it has started, or was removed before.</summary>
    public bool Unregister() => subscription != null && subscription.Source.Remove(subscription);

    /// <summary>Removes the callback, or waits for it if another thread is running it.</summary>
    public void Dispose()
    {
        if (subscription != null && !Unregister())
        {
            subscription.Source.WaitFor(subscription);
        }
    }

    public ValueTask DisposeAsync()
    {
        Dispose();
        return default;
    }

    public override string ToString() => typeof(CancellationTokenRegistration).FullName;
}
