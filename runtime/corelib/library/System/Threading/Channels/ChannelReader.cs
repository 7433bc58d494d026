using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace System.Threading.Channels;

/// <summary>The end of a channel that items come out of.</summary>
public abstract class ChannelReader<T>
{
    public virtual Task Completion => new Task<Nothing>();

    public virtual bool CanCount => false;

    public virtual bool CanPeek => false;

    public virtual int Count => throw new NotSupportedException();

    public abstract bool TryRead(out T item);

    public virtual bool TryPeek(out T item)
    {
        item = default;
        return false;
    }

    public abstract ValueTask<bool> WaitToReadAsync(CancellationToken cancellationToken = default);

    public virtual async ValueTask<T> ReadAsync(CancellationToken cancellationToken = default)
    {
        cancellationToken.ThrowIfCancellationRequested();
        T item;
        while (!TryRead(out item))
        {
            await QueueChannel<T>.RequireOpen(WaitToReadAsync(cancellationToken)).ConfigureAwait(false);
        }

        return item;
    }

    public virtual async IAsyncEnumerable<T> ReadAllAsync(
        [EnumeratorCancellation] CancellationToken cancellationToken = default)
    {
        while (await WaitToReadAsync(cancellationToken).ConfigureAwait(false))
        {
            while (TryRead(out T item))
            {
                yield return item;
            }
        }
    }
}
