using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable;

/// <summary>A queue whose changes make new queues.</summary>
public sealed partial class ImmutableQueue<T>
{
    // Items leave from the front, which is empty only if the back is too. The back has the newest on top.
    private readonly ImmutableStack<T> front;
    private readonly ImmutableStack<T> back;

    private ImmutableQueue(ImmutableStack<T> front, ImmutableStack<T> back) =>
        (this.front, this.back) = front.IsEmpty ? (ImmutableStack.CreateRange(back), front) : (front, back);

    public static ImmutableQueue<T> Empty { get; } = new([], []);

    public bool IsEmpty => front.IsEmpty;

    public T Peek() => front.Peek();

    public ImmutableQueue<T> Enqueue(T value) => new(front, back.Push(value));

    public ImmutableQueue<T> Dequeue() => new(front.Pop(), back);

    public IEnumerator<T> GetEnumerator() => front.Concat(back.Reverse()).GetEnumerator();
}
