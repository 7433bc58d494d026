using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading.Channels;

/// <summary>
/// The library's channel. Every waiter is a detached task, so completing one under the lock runs no script, and one
/// that a token has canceled is simply passed over.
/// </summary>
internal sealed class QueueChannel<T> : Channel<T>
{
    private readonly int capacity;
    private readonly BoundedChannelFullMode fullMode;
    private readonly Action<T> itemDropped;
    private readonly Task<Nothing> completion = Task.NewDetached<Nothing>();

    // Also the lock over all that follows. Readers wait only while it is empty, and writers only while it is full.
    private readonly Queue<T> items = new();
    private readonly Queue<Task<T>> readers = new();
    private readonly Queue<(Task<Nothing> Task, T Item)> writers = new();
    private readonly Queue<Task<bool>> readWatchers = new();
    private readonly Queue<Task<bool>> writeWatchers = new();
    private bool isClosed;
    private Exception error;

    public QueueChannel(int capacity, BoundedChannelFullMode fullMode, Action<T> itemDropped)
    {
        (this.capacity, this.fullMode, this.itemDropped) = (capacity, fullMode, itemDropped);
        (Reader, Writer) = (new Outlet(this), new Inlet(this));
    }

    private Exception Closed => error as OperationCanceledException ?? (Exception)new ChannelClosedException(error);

    public static async ValueTask RequireOpen(ValueTask<bool> wait)
    {
        if (!await wait.ConfigureAwait(false))
        {
            throw new ChannelClosedException();
        }
    }

    private static Task<TResult> NewWaiter<TResult>(CancellationToken token)
    {
        Task<TResult> task = Task.NewDetached<TResult>();
        task.Watch(-1, null, token, () => task.TrySetThrown(new OperationCanceledException(token)));
        return task;
    }

    private static Task<TResult> Enlist<TResult>(Queue<Task<TResult>> waiters, CancellationToken token)
    {
        // Reads that time out on a quiet channel would otherwise pile up.
        while (waiters.TryPeek(out Task<TResult> oldest) && oldest.IsCompleted)
        {
            waiters.Dequeue();
        }

        Task<TResult> task = NewWaiter<TResult>(token);
        waiters.Enqueue(task);
        return task;
    }

    private static Task<TResult> Failed<TResult>(Exception failure)
    {
        var task = new Task<TResult>();
        task.TrySetThrown(failure);
        return task;
    }

    private void Notify(Queue<Task<bool>> watchers, bool isReady)
    {
        while (watchers.TryDequeue(out Task<bool> watcher))
        {
            _ = isReady || error == null ? watcher.TrySetResult(isReady) : watcher.TrySetThrown(error);
        }
    }

    private ValueTask<bool> Watch(bool isReady, Queue<Task<bool>> watchers, CancellationToken token) =>
        token.IsCancellationRequested ? ValueTask.FromCanceled<bool>(token)
        : isReady || (isClosed && error == null) ? new(isReady)
        : new(isClosed ? Failed<bool>(error) : Enlist(watchers, token));

    private bool TryTake(out T item)
    {
        while (writers.TryDequeue(out var writer))
        {
            if (writer.Task.TrySetResult(default))
            {
                items.Enqueue(writer.Item);
                break;
            }
        }

        if (!items.TryDequeue(out item))
        {
            return false;
        }

        if (items.Count < capacity)
        {
            Notify(writeWatchers, true);
        }

        CompleteIfDrained();
        return true;
    }

    private bool TryPut(T item)
    {
        while (!isClosed && readers.TryDequeue(out Task<T> reader))
        {
            if (reader.TrySetResult(item))
            {
                return true;
            }
        }

        if (isClosed || (items.Count >= capacity && fullMode == BoundedChannelFullMode.Wait))
        {
            return false;
        }

        items.Enqueue(item);
        if (items.Count > capacity)
        {
            DropOne();
        }

        Notify(readWatchers, true);
        return true;
    }

    private void DropOne()
    {
        int count = items.Count;
        int doomed = fullMode == BoundedChannelFullMode.DropOldest ? 0
            : fullMode == BoundedChannelFullMode.DropNewest ? Math.Max(count - 2, 0)
            : count - 1;
        T dropped = items.RemoveAt(doomed);
        itemDropped?.Invoke(dropped);
    }

    private bool TryClose(Exception cause)
    {
        if (isClosed)
        {
            return false;
        }

        (isClosed, error) = (true, cause);
        while (readers.TryDequeue(out Task<T> reader))
        {
            reader.TrySetThrown(Closed);
        }

        while (writers.TryDequeue(out var writer))
        {
            writer.Task.TrySetThrown(Closed);
        }

        Notify(readWatchers, false);
        Notify(writeWatchers, false);
        CompleteIfDrained();
        return true;
    }

    private void CompleteIfDrained()
    {
        if (isClosed && items.Count == 0)
        {
            _ = error == null ? completion.TrySetResult(default) : completion.TrySetThrown(error);
        }
    }

    private sealed class Outlet(QueueChannel<T> channel) : ChannelReader<T>
    {
        public override Task Completion => channel.completion;

        public override bool CanCount => true;

        public override bool CanPeek => true;

        public override int Count => channel.items.Count;

        public override bool TryRead(out T item)
        {
            lock (channel.items)
            {
                return channel.TryTake(out item);
            }
        }

        public override bool TryPeek(out T item)
        {
            lock (channel.items)
            {
                return channel.items.TryPeek(out item);
            }
        }

        public override ValueTask<bool> WaitToReadAsync(CancellationToken cancellationToken)
        {
            lock (channel.items)
            {
                bool isReady = channel.items.Count + channel.writers.Count > 0;
                return channel.Watch(isReady, channel.readWatchers, cancellationToken);
            }
        }

        public override ValueTask<T> ReadAsync(CancellationToken cancellationToken)
        {
            lock (channel.items)
            {
                if (cancellationToken.IsCancellationRequested)
                {
                    return ValueTask.FromCanceled<T>(cancellationToken);
                }

                if (channel.TryTake(out T item))
                {
                    return new(item);
                }

                channel.Notify(channel.writeWatchers, true);
                return new(channel.isClosed ? Failed<T>(channel.Closed) : Enlist(channel.readers, cancellationToken));
            }
        }
    }

    private sealed class Inlet(QueueChannel<T> channel) : ChannelWriter<T>
    {
        public override bool TryWrite(T item)
        {
            lock (channel.items)
            {
                return channel.TryPut(item);
            }
        }

        public override bool TryComplete(Exception error)
        {
            lock (channel.items)
            {
                return channel.TryClose(error);
            }
        }

        public override ValueTask<bool> WaitToWriteAsync(CancellationToken cancellationToken)
        {
            lock (channel.items)
            {
                bool hasRoom = channel.items.Count - channel.readers.Count < channel.capacity
                    || channel.fullMode != BoundedChannelFullMode.Wait;
                return channel.Watch(hasRoom && !channel.isClosed, channel.writeWatchers, cancellationToken);
            }
        }

        public override ValueTask WriteAsync(T item, CancellationToken cancellationToken)
        {
            lock (channel.items)
            {
                if (cancellationToken.IsCancellationRequested)
                {
                    return ValueTask.FromCanceled(cancellationToken);
                }

                if (channel.isClosed || channel.TryPut(item))
                {
                    return channel.isClosed ? new(Failed<Nothing>(channel.Closed)) : default;
                }

                Task<Nothing> task = NewWaiter<Nothing>(cancellationToken);
                channel.writers.Enqueue((task, item));
                channel.Notify(channel.readWatchers, true);
                return new(task);
            }
        }
    }
}
