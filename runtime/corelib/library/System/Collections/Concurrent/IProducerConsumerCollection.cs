using System.Collections.Generic;

namespace System.Collections.Concurrent;

/// <summary>A collection that threads add to and take from at the same time.</summary>
public interface IProducerConsumerCollection<T> : IEnumerable<T>, ICollection
{
    bool TryAdd(T item);

    bool TryTake(out T item);

    T[] ToArray();

    void CopyTo(T[] array, int index);
}
