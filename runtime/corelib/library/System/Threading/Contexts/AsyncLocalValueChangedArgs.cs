namespace System.Threading;

/// <summary>A change in the value that a thread sees in an async local.</summary>
public readonly struct AsyncLocalValueChangedArgs<T>
{
    internal AsyncLocalValueChangedArgs(T previous, T current, bool isSwitch) =>
        (PreviousValue, CurrentValue, ThreadContextChanged) = (previous, current, isSwitch);

    public T PreviousValue { get; }

    public T CurrentValue { get; }

    public bool ThreadContextChanged { get; }
}
