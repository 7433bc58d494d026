namespace System.Runtime.CompilerServices;

/// <summary>A <see cref="StrongBox{T}"/> of any type.</summary>
public interface IStrongBox
{
    object Value { get; set; }
}
