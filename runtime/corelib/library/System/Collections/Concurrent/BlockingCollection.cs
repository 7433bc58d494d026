using System.Collections.Generic;
using System.Threading;

namespace System.Collections.Concurrent;

/// <summary>A collection whose consumers wait for items, and whose producers may wait for room.</summary>
public partial class BlockingCollection<T>(IProducerConsumerCollection<T> collection) : IDisposable
{
    private readonly IProducerConsumerCollection<T> items = Throw.IfNull(collection, "collection");
    private readonly object gate = new();

    public BlockingCollection() : this(new ConcurrentQueue<T>())
    {
    }

    public BlockingCollection(int boundedCapacity) : this(new ConcurrentQueue<T>(), boundedCapacity)
    {
    }

    public BlockingCollection(IProducerConsumerCollection<T> collection, int boundedCapacity) : this(collection)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(boundedCapacity);
        BoundedCapacity = boundedCapacity;
    }

    public int BoundedCapacity { get; } = -1;

    public int Count => items.Count;

    public bool IsAddingCompleted { get; private set; }

    public bool IsCompleted => IsAddingCompleted && Count == 0;

    public void Add(T item) => Add(item, default);

    public void Add(T item, CancellationToken cancellationToken) => TryAdd(item, Timeout.Infinite, cancellationToken);

    public bool TryAdd(T item, TimeSpan timeout) => TryAdd(item, Thread.ToTimeout(timeout));

    public bool TryAdd(T item, int millisecondsTimeout = 0, CancellationToken cancellationToken = default)
    {
        lock (gate)
        {
            bool HasRoom() => IsAddingCompleted || (uint)Count < (uint)BoundedCapacity;
            bool hasRoom = Pump.WaitUntil(gate, HasRoom, millisecondsTimeout, cancellationToken);
            Monitor.PulseAll(gate);
            return IsAddingCompleted
                ? throw new InvalidOperationException(
                    "The collection has been marked as complete with regards to additions.")
                : hasRoom && items.TryAdd(item);
        }
    }

    public T Take() => Take(default);

    public T Take(CancellationToken cancellationToken) => TryTake(out T item, Timeout.Infinite, cancellationToken)
        ? item
        : throw new InvalidOperationException(
            "The collection argument is empty and has been marked as complete with regards to additions.");

    public bool TryTake(out T item, TimeSpan timeout) => TryTake(out item, Thread.ToTimeout(timeout));

    public bool TryTake(out T item, int millisecondsTimeout = 0, CancellationToken cancellationToken = default)
    {
        lock (gate)
        {
            Pump.WaitUntil(gate, () => IsAddingCompleted || Count > 0, millisecondsTimeout, cancellationToken);
            Monitor.PulseAll(gate);
            return items.TryTake(out item);
        }
    }

    public void CompleteAdding()
    {
        lock (gate)
        {
            IsAddingCompleted = true;
            Monitor.PulseAll(gate);
        }
    }

    public IEnumerable<T> GetConsumingEnumerable(CancellationToken cancellationToken = default)
    {
        while (TryTake(out T item, Timeout.Infinite, cancellationToken))
        {
            yield return item;
        }
    }

    public T[] ToArray() => items.ToArray();

    public void CopyTo(T[] array, int index) => items.CopyTo(array, index);

    public void Dispose()
    {
    }

    private IEnumerator<T> GetEnumerator() => items.GetEnumerator();
}
