using System.Collections.Generic;

namespace System.Collections.Immutable;

/// <summary>A stack whose changes make new stacks.</summary>
public sealed partial class ImmutableStack<T>
{
    private readonly T top;
    private readonly ImmutableStack<T> rest;

    private ImmutableStack(T top, ImmutableStack<T> rest) => (this.top, this.rest) = (top, rest);

    public static ImmutableStack<T> Empty { get; } = new(default, null);

    public bool IsEmpty => rest == null;

    private ImmutableStack<T> Occupied =>
        IsEmpty ? throw new InvalidOperationException("This operation does not apply to an empty instance.") : this;

    public T Peek() => Occupied.top;

    public ImmutableStack<T> Push(T value) => new(value, this);

    public ImmutableStack<T> Pop() => Occupied.rest;

    public IEnumerator<T> GetEnumerator()
    {
        for (ImmutableStack<T> stack = this; !stack.IsEmpty; stack = stack.rest)
        {
            yield return stack.top;
        }
    }
}
