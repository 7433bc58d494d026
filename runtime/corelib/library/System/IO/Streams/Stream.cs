using System.Threading.Tasks;

namespace System.IO;

/// <summary>Bytes that are read or written in sequence.</summary>
public abstract partial class Stream : IDisposable, IAsyncDisposable
{
    public static readonly Stream Null = new Discarder();

    private const int CopyBufferSize = 81920;

    public abstract bool CanRead { get; }

    public abstract bool CanWrite { get; }

    public abstract bool CanSeek { get; }

    public virtual bool CanTimeout => false;

    public abstract long Length { get; }

    public abstract long Position { get; set; }

    public virtual int ReadTimeout
    {
        get => throw NoTimeouts();
        set => throw NoTimeouts();
    }

    public virtual int WriteTimeout
    {
        get => throw NoTimeouts();
        set => throw NoTimeouts();
    }

    public abstract void Flush();

    public abstract long Seek(long offset, SeekOrigin origin);

    public abstract void SetLength(long value);

    public abstract int Read(byte[] buffer, int offset, int count);

    public abstract void Write(byte[] buffer, int offset, int count);

    public virtual int Read(Span<byte> buffer)
    {
        var array = new byte[buffer.Length];
        int count = Read(array, 0, array.Length);
        array.AsSpan(0, count).CopyTo(buffer);
        return count;
    }

    public virtual int ReadByte()
    {
        var one = new byte[1];
        return Read(one, 0, 1) == 0 ? -1 : one[0];
    }

    public int ReadAtLeast(Span<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true)
    {
        Throw.IfNotPosition(minimumBytes, buffer.Length, "minimumBytes");
        int total = 0;
        for (int count; total < minimumBytes && (count = Read(buffer[total..])) > 0;)
        {
            total += count;
        }

        return total >= minimumBytes || !throwOnEndOfStream ? total : throw PastEnd();
    }

    public void ReadExactly(Span<byte> buffer) => ReadAtLeast(buffer, buffer.Length);

    public void ReadExactly(byte[] buffer, int offset, int count) => ReadExactly(Window(buffer, offset, count));

    public virtual void Write(ReadOnlySpan<byte> buffer) => Write(buffer.ToArray(), 0, buffer.Length);

    public virtual void WriteByte(byte value) => Write([value], 0, 1);

    public void CopyTo(Stream destination) => CopyTo(destination, CopyBufferSize);

    public virtual void CopyTo(Stream destination, int bufferSize)
    {
        ValidateCopyToArguments(destination, bufferSize);
        var buffer = new byte[bufferSize];
        for (int count; (count = Read(buffer, 0, buffer.Length)) > 0;)
        {
            destination.Write(buffer, 0, count);
        }
    }

    public virtual void Close() => Dispose(true);

    public void Dispose() => Close();

    public virtual ValueTask DisposeAsync() => new(Task.RunNow(Dispose));

    internal static EndOfStreamException PastEnd() => new("Unable to read beyond the end of the stream.");

    protected static void ValidateBufferArguments(byte[] buffer, int offset, int count) =>
        Throw.IfNotPart(buffer, offset, count, "buffer");

    protected static void ValidateCopyToArguments(Stream destination, int bufferSize)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        Throw.IfNull(destination, "destination").Require(destination.CanWrite, "writing");
    }

    protected virtual void Dispose(bool disposing)
    {
    }

    private protected static Span<byte> Window(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        return buffer.AsSpan(offset, count);
    }

    /// <summary>Requires an ability, which a stream lacks if it never had it, or is closed.</summary>
    private protected void Require(bool isAble, string ability)
    {
        if (!isAble)
        {
            throw CanRead || CanWrite
                ? new NotSupportedException("Stream does not support " + ability + ".")
                : new ObjectDisposedException(null, "Cannot access a closed Stream.");
        }
    }

    /// <summary>The position that a seek leads to.</summary>
    private protected long Target(long offset, SeekOrigin origin)
    {
        long target = offset + origin switch
        {
            SeekOrigin.Begin => 0,
            SeekOrigin.Current => Position,
            SeekOrigin.End => Length,
            _ => throw new ArgumentException("Invalid seek origin."),
        };
        return target >= 0
            ? target
            : throw new IOException("An attempt was made to move the position before the beginning of the stream.");
    }

    private static InvalidOperationException NoTimeouts() => new("Timeouts are not supported on this stream.");

    private sealed class Discarder : MemoryStream
    {
        public override void Write(byte[] buffer, int offset, int count)
        {
        }

        protected override void Dispose(bool disposing)
        {
        }
    }
}
