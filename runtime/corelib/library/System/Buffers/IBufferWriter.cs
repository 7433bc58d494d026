namespace System.Buffers;

/// <summary>Somewhere that hands out room to write in, and is then told how much of it was used.</summary>
public interface IBufferWriter<T>
{
    void Advance(int count);

    Memory<T> GetMemory(int sizeHint = 0);

    Span<T> GetSpan(int sizeHint = 0);
}
