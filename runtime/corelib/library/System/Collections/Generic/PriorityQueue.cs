namespace System.Collections.Generic;

/// <summary>
/// Items that leave in the order of their priorities. Programs can see how ties fall, so the heap has four children to
/// a node, as .NET's does.
/// </summary>
public class PriorityQueue<TElement, TPriority>
{
    private const int Children = 4;

    private readonly List<(TElement Element, TPriority Priority)> heap;

    // Null for the default order, which is then called directly.
    private readonly IComparer<TPriority> comparer;

    public PriorityQueue() => heap = [];

    public PriorityQueue(IComparer<TPriority> comparer) : this(0, comparer)
    {
    }

    public PriorityQueue(int initialCapacity, IComparer<TPriority> comparer = null) =>
        (heap, this.comparer) = (new(initialCapacity), comparer == Comparer<TPriority>.Default ? null : comparer);

    public PriorityQueue(
        IEnumerable<(TElement Element, TPriority Priority)> items, IComparer<TPriority> comparer = null)
        : this(0, comparer) => EnqueueRange(items);

    public int Count => heap.Count;

    public int Capacity => heap.Capacity;

    public IComparer<TPriority> Comparer => comparer ?? Comparer<TPriority>.Default;

    public IReadOnlyCollection<(TElement Element, TPriority Priority)> UnorderedItems => heap.AsReadOnly();

    public void Enqueue(TElement element, TPriority priority)
    {
        heap.Add((element, priority));
        Raise(heap.Count - 1, element, priority);
    }

    public void EnqueueRange(IEnumerable<TElement> elements, TPriority priority) =>
        EnqueueRange(Linq.Enumerable.Select(Throw.IfNull(elements, "elements"), element => (element, priority)));

    public void EnqueueRange(IEnumerable<(TElement Element, TPriority Priority)> items)
    {
        int before = Count;
        heap.AddRange(Throw.IfNull(items, "items"));
        for (int i = before; before > 0 && i < Count; i++)
        {
            Raise(i, heap[i].Element, heap[i].Priority);
        }

        for (int i = (Count - 2) >> 2; before == 0 && i >= 0; i--)
        {
            Lower(i, heap[i].Element, heap[i].Priority);
        }
    }

    public TElement Peek() => Count > 0 ? heap[0].Element : throw new InvalidOperationException("Queue empty.");

    public bool TryPeek(out TElement element, out TPriority priority)
    {
        (element, priority) = Count > 0 ? heap[0] : default;
        return Count > 0;
    }

    public TElement Dequeue()
    {
        TElement first = Peek();
        RemoveAt(0);
        return first;
    }

    public bool TryDequeue(out TElement element, out TPriority priority)
    {
        bool hasItem = TryPeek(out element, out priority);
        if (hasItem)
        {
            RemoveAt(0);
        }

        return hasItem;
    }

    public TElement EnqueueDequeue(TElement element, TPriority priority) =>
        Count > 0 && IsLess(heap[0].Priority, priority) ? DequeueEnqueue(element, priority) : element;

    public TElement DequeueEnqueue(TElement element, TPriority priority)
    {
        TElement first = Peek();
        Lower(0, element, priority);
        return first;
    }

    public bool Remove(
        TElement element, out TElement removedElement, out TPriority priority,
        IEqualityComparer<TElement> equalityComparer = null)
    {
        equalityComparer ??= EqualityComparer<TElement>.Default;
        int index = heap.FindIndex(node => equalityComparer.Equals(node.Element, element));
        (removedElement, priority) = index >= 0 ? heap[index] : default;
        if (index >= 0)
        {
            RemoveAt(index);
        }

        return index >= 0;
    }

    public void Clear() => heap.Clear();

    public int EnsureCapacity(int capacity) => heap.EnsureCapacity(capacity);

    public void TrimExcess() => heap.TrimExcess();

    private bool IsLess(TPriority left, TPriority right) =>
        comparer == null ? Ordering.IsLess(left, right) : comparer.Compare(left, right) < 0;

    private void RemoveAt(int index)
    {
        var (element, priority) = heap[^1];
        heap.RemoveAt(Count - 1);
        if (index > 0 && index < Count && IsLess(priority, heap[index].Priority))
        {
            Raise(index, element, priority);
        }
        else if (index < Count)
        {
            Lower(index, element, priority);
        }
    }

    private void Raise(int hole, TElement element, TPriority priority)
    {
        var nodes = heap.AsSpan();
        for (int parent; hole > 0 && IsLess(priority, nodes[parent = (hole - 1) >> 2].Priority); hole = parent)
        {
            nodes[hole] = nodes[parent];
        }

        nodes[hole] = (element, priority);
    }

    private void Lower(int hole, TElement element, TPriority priority)
    {
        var nodes = heap.AsSpan();
        while ((long)hole * Children + 1 < nodes.Length)
        {
            int best = hole * Children + 1;
            TPriority least = nodes[best].Priority;
            for (int child = best + 1, end = Math.Min(best + Children, nodes.Length); child < end; child++)
            {
                TPriority rival = nodes[child].Priority;
                if (IsLess(rival, least))
                {
                    (best, least) = (child, rival);
                }
            }

            if (!IsLess(least, priority))
            {
                break;
            }

            (nodes[hole], hole) = (nodes[best], best);
        }

        nodes[hole] = (element, priority);
    }
}
