using System.IO;
using System.Text;

namespace System;

// The standard streams as bytes. The host's console deals in text, so the bytes are UTF-8.
public static partial class Console
{
    public static Stream OpenStandardInput(int bufferSize = 0) => new StandardStream(new StandardReader(), null);

    public static Stream OpenStandardOutput(int bufferSize = 0) => new StandardStream(null, new StandardWriter(false));

    public static Stream OpenStandardError(int bufferSize = 0) => new StandardStream(null, new StandardWriter(true));

    private sealed class StandardStream(TextReader reader, TextWriter writer) : Stream
    {
        // The rest of a line that is being read, or the start of a character that is being written.
        private ReadOnlyMemory<byte> pending;

        public override bool CanRead => reader != null;

        public override bool CanWrite => writer != null;

        public override bool CanSeek => false;

        public override long Length => throw Unseekable();

        public override long Position
        {
            get => throw Unseekable();
            set => throw Unseekable();
        }

        public override long Seek(long offset, SeekOrigin origin) => throw Unseekable();

        public override void SetLength(long value) => throw Unseekable();

        public override void Flush()
        {
        }

        public override int Read(byte[] buffer, int offset, int count)
        {
            Require(CanRead, "reading");
            if (pending.IsEmpty && reader.ReadLine() is { } line)
            {
                pending = Encoding.UTF8.GetBytes(line + "\n");
            }

            int taken = Math.Min(count, pending.Length);
            pending.Span[..taken].CopyTo(Window(buffer, offset, count));
            pending = pending[taken..];
            return taken;
        }

        public override void Write(byte[] buffer, int offset, int count)
        {
            Require(CanWrite, "writing");
            byte[] bytes = [.. pending.Span, .. Window(buffer, offset, count)];
            int whole = Encoding.UTF8.WholeLength(bytes);
            writer.Write(Encoding.UTF8.GetString(bytes, 0, whole));
            pending = bytes.AsMemory(whole);
        }

        private static NotSupportedException Unseekable() => new("Stream does not support seeking.");
    }
}
