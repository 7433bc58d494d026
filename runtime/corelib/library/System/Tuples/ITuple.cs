namespace System.Runtime.CompilerServices;

/// <summary>A tuple whose items can be read by position.</summary>
public interface ITuple
{
    int Length { get; }

    object this[int index] { get; }
}
