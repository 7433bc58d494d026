namespace System.Collections.Generic;

/// <summary>A list whose nodes are linked both ways.</summary>
public partial class LinkedList<T> : ICollection<T>, IReadOnlyCollection<T>, ICollection
{
    private int version;

    public LinkedList()
    {
    }

    public LinkedList(IEnumerable<T> collection)
    {
        foreach (T item in Throw.IfNull(collection, "collection"))
        {
            AddLast(item);
        }
    }

    public int Count { get; private set; }

    public LinkedListNode<T> First { get; private set; }

    public LinkedListNode<T> Last { get; private set; }

    bool ICollection<T>.IsReadOnly => false;

    public LinkedListNode<T> AddFirst(T value) => Link(null, new(value), First);

    public LinkedListNode<T> AddLast(T value) => Link(Last, new(value), null);

    public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) => Link(Owned(node), new(value), node.Next);

    public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) => Link(Owned(node).Previous, new(value), node);

    public void AddFirst(LinkedListNode<T> node) => Link(null, Free(node), First);

    public void AddLast(LinkedListNode<T> node) => Link(Last, Free(node), null);

    public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) =>
        Link(Owned(node), Free(newNode), node.Next);

    public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) =>
        Link(Owned(node).Previous, Free(newNode), node);

    public void Remove(LinkedListNode<T> node)
    {
        Join(Owned(node).Previous, node.Next);
        (node.List, node.Previous, node.Next) = (null, null, null);
        Count--;
        version++;
    }

    public bool Remove(T value)
    {
        LinkedListNode<T> node = Find(value);
        node?.List.Remove(node);
        return node != null;
    }

    public void RemoveFirst() => Remove(First ?? throw Empty());

    public void RemoveLast() => Remove(Last ?? throw Empty());

    public void Clear()
    {
        while (First != null)
        {
            Remove(First);
        }
    }

    public bool Contains(T value) => Find(value) != null;

    public LinkedListNode<T> Find(T value)
    {
        LinkedListNode<T> node = First;
        while (node != null && !Equality.AreEqual(node.Value, value))
        {
            node = node.Next;
        }

        return node;
    }

    public LinkedListNode<T> FindLast(T value)
    {
        LinkedListNode<T> node = Last;
        while (node != null && !Equality.AreEqual(node.Value, value))
        {
            node = node.Previous;
        }

        return node;
    }

    public void CopyTo(T[] array, int index) => CollectionExtensions.CopyAll(GetEnumerator(), Count, array, index);

    public Enumerator GetEnumerator() => new(this);

    void ICollection<T>.Add(T value) => AddLast(value);

    private static InvalidOperationException Empty() => new("The LinkedList is empty.");

    private static LinkedListNode<T> Free(LinkedListNode<T> node) => Throw.IfNull(node, "node").List == null
        ? node
        : throw new InvalidOperationException("The LinkedList node already belongs to a LinkedList.");

    private LinkedListNode<T> Owned(LinkedListNode<T> node) => Throw.IfNull(node, "node").List == this
        ? node
        : throw new InvalidOperationException("The LinkedList node does not belong to current LinkedList.");

    private LinkedListNode<T> Link(LinkedListNode<T> previous, LinkedListNode<T> node, LinkedListNode<T> next)
    {
        node.List = this;
        Join(previous, node);
        Join(node, next);
        Count++;
        version++;
        return node;
    }

    /// <summary>Makes two nodes neighbours. Null stands for an end of the list.</summary>
    private void Join(LinkedListNode<T> before, LinkedListNode<T> after)
    {
        _ = before == null ? First = after : before.Next = after;
        _ = after == null ? Last = before : after.Previous = before;
    }

    public struct Enumerator : IEnumerator<T>
    {
        private readonly LinkedList<T> list;
        private readonly int version;
        private LinkedListNode<T> next;

        internal Enumerator(LinkedList<T> list) => (this.list, version, next) = (list, list.version, list.First);

        public T Current { get; private set; }

        object IEnumerator.Current => Current;

        public bool MoveNext()
        {
            if (version != list.version)
            {
                Throw.InvalidOperation("Collection was modified after the enumerator was instantiated.");
            }

            if (next == null)
            {
                return false;
            }

            (Current, next) = (next.Value, next.Next);
            return true;
        }

        public void Dispose()
        {
        }

        void IEnumerator.Reset() => this = new Enumerator(list);
    }
}
