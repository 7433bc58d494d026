using System.Collections.Generic;

namespace System.IO;

/// <summary>A stream over an array: one of its own that grows, or a part of the caller's.</summary>
public partial class MemoryStream : Stream
{
    private readonly int origin;
    private readonly bool canGrow;
    private readonly bool isWritable = true;
    private readonly bool isExposed = true;
    private byte[] bytes;

    // These three count from the origin.
    private int capacity;
    private int length;
    private int position;
    private bool isOpen = true;

    public MemoryStream() : this(0)
    {
    }

    public MemoryStream(int capacity) =>
        (bytes, this.capacity, canGrow) = (Growth.NewArray<byte>(capacity), capacity, true);

    public MemoryStream(byte[] buffer, bool writable = true)
        : this(buffer, 0, Throw.IfNull(buffer, "buffer").Length, writable)
    {
    }

    public MemoryStream(byte[] buffer, int index, int count, bool writable = true, bool publiclyVisible = false)
    {
        ValidateBufferArguments(buffer, index, count);
        (bytes, origin, capacity, length, isWritable, isExposed) =
            (buffer, index, count, count, writable, publiclyVisible);
    }

    public override bool CanRead => isOpen;

    public override bool CanSeek => isOpen;

    public override bool CanWrite => isOpen && isWritable;

    public override long Length => Open.length;

    public override long Position
    {
        get => Open.position;
        set => Open.position = CheckLength(value);
    }

    public virtual int Capacity
    {
        get => Open.capacity;
        set
        {
            ArgumentOutOfRangeException.ThrowIfLessThan(value, Open.length);
            if (value != capacity)
            {
                Array.Resize(
                    ref bytes, canGrow ? value : throw new NotSupportedException("Memory stream is not expandable."));
                capacity = value;
            }
        }
    }

    private MemoryStream Open
    {
        get
        {
            Require(isOpen, "reading");
            return this;
        }
    }

    public override void Flush()
    {
    }

    public override void SetLength(long value)
    {
        Require(CanWrite, "writing");
        Extend(CheckLength(value));
        length = (int)value;
        position = Math.Min(position, length);
    }

    public virtual byte[] ToArray() => bytes.AsSpan(origin, length).ToArray();

    public virtual byte[] GetBuffer() =>
        isExposed ? bytes : throw new UnauthorizedAccessException("MemoryStream's internal buffer cannot be accessed.");

    public virtual bool TryGetBuffer(out ArraySegment<byte> buffer)
    {
        buffer = isExposed ? new ArraySegment<byte>(bytes, origin, length) : default;
        return isExposed;
    }

    public virtual void WriteTo(Stream stream) => Throw.IfNull(stream, "stream").Write(bytes, origin, Open.length);

    protected override void Dispose(bool disposing) => isOpen = false;

    private static int CheckLength(long value) => (ulong)value <= (ulong)Array.MaxLength
        ? (int)value
        : throw new ArgumentOutOfRangeException("value", "Stream length must be non-negative and less than 2^31 - 1.");

    private int ReadInto(Span<byte> buffer)
    {
        int count = Math.Min(Open.length - position, buffer.Length);
        if (count <= 0)
        {
            return 0;
        }

        bytes.AsSpan(origin + position, count).CopyTo(buffer);
        position += count;
        return count;
    }

    private void WriteFrom(ReadOnlySpan<byte> buffer)
    {
        Require(CanWrite, "writing");
        int end = position + buffer.Length;
        Reserve(end >= 0 ? end : throw new IOException("Stream was too long."));
        Extend(position);
        buffer.CopyTo(bytes.AsSpan(origin + position));
        (position, length) = (end, Math.Max(length, end));
    }

    private void Reserve(int needed)
    {
        if (needed > capacity)
        {
            Capacity = Growth.Next(capacity, Math.Max(needed, 256));
        }
    }

    /// <summary>Adds zeros, up to a length.</summary>
    private void Extend(int newLength)
    {
        if (newLength > length)
        {
            Reserve(newLength);
            Array.Clear(bytes, origin + length, newLength - length);
            length = newLength;
        }
    }
}
