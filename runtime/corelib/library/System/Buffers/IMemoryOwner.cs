namespace System.Buffers;

/// <summary>Memory that is on loan until it is disposed.</summary>
public interface IMemoryOwner<T> : IDisposable
{
    Memory<T> Memory { get; }
}
