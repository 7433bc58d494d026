using System.Threading.Tasks;

namespace System.Threading.Channels;

/// <summary>The end of a channel that items go into.</summary>
public abstract class ChannelWriter<T>
{
    public abstract bool TryWrite(T item);

    public abstract ValueTask<bool> WaitToWriteAsync(CancellationToken cancellationToken = default);

    public virtual bool TryComplete(Exception error = null) => false;

    public virtual async ValueTask WriteAsync(T item, CancellationToken cancellationToken = default)
    {
        cancellationToken.ThrowIfCancellationRequested();
        while (!TryWrite(item))
        {
            await QueueChannel<T>.RequireOpen(WaitToWriteAsync(cancellationToken)).ConfigureAwait(false);
        }
    }

    public void Complete(Exception error = null)
    {
        if (!TryComplete(error))
        {
            throw new ChannelClosedException();
        }
    }
}
