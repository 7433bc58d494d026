namespace System.Collections.Generic;

/// <summary>An item of a <see cref="LinkedList{T}"/>.</summary>
public sealed class LinkedListNode<T>(T value)
{
    private T value = value;

    public LinkedList<T> List { get; internal set; }

    public LinkedListNode<T> Next { get; internal set; }

    public LinkedListNode<T> Previous { get; internal set; }

    public T Value
    {
        get => value;
        set => this.value = value;
    }

    public ref T ValueRef => ref value;
}
