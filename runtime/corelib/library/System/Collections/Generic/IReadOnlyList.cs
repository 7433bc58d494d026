namespace System.Collections.Generic;

/// <summary>A sequence whose items can be read by position.</summary>
public interface IReadOnlyList<out T> : IReadOnlyCollection<T>
{
    T this[int index] { get; }
}
