namespace System.IO;

/// <summary>
/// A stream that gathers small writes to another. Reads pass straight through, as files buffer their own.
/// </summary>
public sealed class BufferedStream(Stream stream, int bufferSize = 4096) : Stream
{
    private readonly MemoryStream unwritten = new(bufferSize);

    public Stream UnderlyingStream { get; } = Throw.IfNull(stream, "stream");

    public int BufferSize => bufferSize;

    public override bool CanRead => UnderlyingStream.CanRead;

    public override bool CanWrite => UnderlyingStream.CanWrite;

    public override bool CanSeek => UnderlyingStream.CanSeek;

    public override long Length => Drained().Length;

    public override long Position
    {
        get => UnderlyingStream.Position + unwritten.Length;
        set => Drained().Position = value;
    }

    public override void Flush() => Drained().Flush();

    public override long Seek(long offset, SeekOrigin origin) => Drained().Seek(offset, origin);

    public override void SetLength(long value) => Drained().SetLength(value);

    public override int Read(byte[] buffer, int offset, int count) => Drained().Read(buffer, offset, count);

    public override int Read(Span<byte> buffer) => Drained().Read(buffer);

    public override int ReadByte() => Drained().ReadByte();

    public override void Write(byte[] buffer, int offset, int count) => Write(Window(buffer, offset, count));

    public override void WriteByte(byte value) => Write(new ReadOnlySpan<byte>(in value));

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        Require(CanWrite, "writing");
        unwritten.Write(buffer);
        if (unwritten.Length >= bufferSize)
        {
            Drained();
        }
    }

    protected override void Dispose(bool disposing) => Drained().Dispose();

    private Stream Drained()
    {
        if (unwritten.Length > 0)
        {
            unwritten.WriteTo(UnderlyingStream);
            unwritten.SetLength(0);
        }

        return UnderlyingStream;
    }
}
