namespace System.Buffers;

/// <summary>A buffer writer on an array that grows.</summary>
public sealed class ArrayBufferWriter<T> : IBufferWriter<T>
{
    private const int FirstCapacity = 256;

    private T[] items = [];

    public ArrayBufferWriter()
    {
    }

    public ArrayBufferWriter(int initialCapacity) =>
        items = new T[initialCapacity > 0 ? initialCapacity : throw new ArgumentException(null, "initialCapacity")];

    public int WrittenCount { get; private set; }

    public int Capacity => items.Length;

    public int FreeCapacity => Capacity - WrittenCount;

    public ReadOnlyMemory<T> WrittenMemory => items.AsMemory(0, WrittenCount);

    public ReadOnlySpan<T> WrittenSpan => items.AsSpan(0, WrittenCount);

    public void Advance(int count)
    {
        if (count > FreeCapacity)
        {
            Throw.InvalidOperation($"Cannot advance past the end of the buffer, which has a size of {Capacity}.");
        }

        WrittenCount += count >= 0 ? count : throw new ArgumentException(null, "count");
    }

    public Memory<T> GetMemory(int sizeHint = 0) => WithRoom(sizeHint).AsMemory(WrittenCount);

    public Span<T> GetSpan(int sizeHint = 0) => WithRoom(sizeHint).AsSpan(WrittenCount);

    public void ResetWrittenCount() => WrittenCount = 0;

    public void Clear()
    {
        items.AsSpan(0, WrittenCount).Clear();
        WrittenCount = 0;
    }

    private T[] WithRoom(int sizeHint)
    {
        int wanted = sizeHint >= 0 ? Math.Max(sizeHint, 1) : throw new ArgumentException(null, "sizeHint");
        if (wanted > FreeCapacity)
        {
            Array.Resize(ref items, checked(Capacity + Math.Max(wanted, Capacity == 0 ? FirstCapacity : Capacity)));
        }

        return items;
    }
}
