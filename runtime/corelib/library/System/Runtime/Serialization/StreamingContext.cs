namespace System.Runtime.Serialization;

/// <summary>What a formatter tells the objects that it reads or writes.</summary>
public readonly struct StreamingContext
{
    public object Context { get; }
}
