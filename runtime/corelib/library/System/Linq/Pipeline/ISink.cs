namespace System.Linq;

/// <summary>Consumes the items of a sequence. It travels by value, so that its state stays in registers.</summary>
internal interface ISink<T>
{
    /// <summary>Whether it wants no more. It is asked after each item.</summary>
    bool IsDone { get; }

    void Accept(T item);
}
