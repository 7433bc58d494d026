using System.Text;

namespace System.IO;

/// <summary>Encodes characters into a stream.</summary>
public class StreamWriter : TextWriter
{
    public static new readonly StreamWriter Null = new(Stream.Null, leaveOpen: true);

    private const int BufferedChars = 1024;

    private readonly bool leaveOpen;
    private TextBuffer unwritten;
    private byte[] encoded = [];
    private bool owesPreamble;
    private bool isClosed;

    public StreamWriter(Stream stream, Encoding encoding = null, int bufferSize = -1, bool leaveOpen = false)
    {
        BaseStream = Throw.IfNull(stream, "stream").CanWrite
            ? stream
            : throw new ArgumentException("Stream was not writable.");
        (Encoding, this.leaveOpen) = (encoding ?? Encoding.Default, leaveOpen);
        owesPreamble = !stream.CanSeek || stream.Position == 0;
    }

    public StreamWriter(string path, bool append = false, Encoding encoding = null, int bufferSize = -1)
        : this(new FileStream(path, append ? FileMode.Append : FileMode.Create, FileAccess.Write), encoding)
    {
    }

    public StreamWriter(string path, FileStreamOptions options) : this(path, null, options)
    {
    }

    public StreamWriter(string path, Encoding encoding, FileStreamOptions options)
        : this(new FileStream(path, options), encoding)
    {
    }

    public virtual Stream BaseStream { get; }

    public override Encoding Encoding { get; }

    public virtual bool AutoFlush
    {
        get;
        set
        {
            field = value;
            Write("");
        }
    }

    public override void Write(char value)
    {
        RequireOpen();
        unwritten.Append(value);
        DrainIfDue();
    }

    public override void Write(string value) => Write(value.AsSpan());

    public override void Write(char[] buffer, int index, int count) => Write(buffer.AsSpan(index, count));

    public override void Write(ReadOnlySpan<char> buffer)
    {
        RequireOpen();
        unwritten.Append(buffer);
        DrainIfDue();
    }

    public override void Flush()
    {
        RequireOpen();
        Drain(kept: 0);
        BaseStream.Flush();
    }

    protected override void Dispose(bool disposing)
    {
        if (isClosed)
        {
            return;
        }

        using Stream owned = leaveOpen ? null : BaseStream;
        Flush();
        isClosed = !leaveOpen;
    }

    private void RequireOpen()
    {
        if (isClosed)
        {
            throw new ObjectDisposedException(GetType().Name, "Cannot write to a closed TextWriter.");
        }
    }

    private void DrainIfDue()
    {
        if (AutoFlush || unwritten.Length >= BufferedChars)
        {
            // The other half of a surrogate pair may come with the next write.
            Drain(kept: unwritten.Length > 0 && char.IsHighSurrogate(unwritten.AsSpan()[^1]) ? 1 : 0);
        }

        if (AutoFlush)
        {
            BaseStream.Flush();
        }
    }

    private void Drain(int kept)
    {
        int count = unwritten.Length - kept;
        if (owesPreamble && !Encoding.Preamble.IsEmpty)
        {
            BaseStream.Write(Encoding.Preamble);
        }

        owesPreamble = false;
        if (count > 0)
        {
            ReadOnlySpan<char> text = unwritten.AsSpan()[..count];
            if (!Encoding.TryGetBytes(text, encoded, out int length))
            {
                encoded = new byte[Math.Max(Encoding.GetByteCount(text), 2 * encoded.Length)];
                length = Encoding.GetBytes(text, encoded);
            }

            unwritten.Splice(0, count, 0);
            BaseStream.Write(encoded, 0, length);
        }
    }
}
