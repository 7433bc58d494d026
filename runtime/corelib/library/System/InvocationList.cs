namespace System;

/// <summary>
/// The target of a delegate that calls several others: at least two, of its own type, none of them lists.
/// </summary>
internal sealed class InvocationList
{
    private readonly Delegate[] items;

    public InvocationList(Delegate[] items) => this.items = items;

    public Delegate Last => items[items.Length - 1];

    public Delegate[] Items() => items;
}
