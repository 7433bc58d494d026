using System.Runtime.InteropServices;
using System.Text;
using System.Threading.Tasks;

namespace System.IO;

/// <summary>Writes what a <see cref="BinaryReader"/> reads.</summary>
public partial class BinaryWriter(
    Stream output, Encoding encoding, bool leaveOpen = false) : IDisposable, IAsyncDisposable
{
    protected Stream OutStream =
        Throw.IfNull(output, "output").CanWrite ? output : throw new ArgumentException("Stream was not writable.");

    private readonly Encoding encoding = Throw.IfNull(encoding, "encoding");

    public BinaryWriter(Stream output) : this(output, Encoding.Default)
    {
    }

    protected BinaryWriter() : this(Stream.Null)
    {
    }

    public virtual Stream BaseStream
    {
        get
        {
            Flush();
            return OutStream;
        }
    }

    public virtual void Write(bool value) => OutStream.WriteByte(value ? (byte)1 : (byte)0);

    public virtual void Write(decimal value) => Array.ForEach(decimal.GetBits(value), Write);

    public virtual void Write(byte[] buffer) => Write(buffer, 0, Throw.IfNull(buffer, "buffer").Length);

    public virtual void Write(byte[] buffer, int index, int count) => OutStream.Write(buffer, index, count);

    public virtual void Write(ReadOnlySpan<byte> buffer) => OutStream.Write(buffer);

    public virtual void Write(char ch) => Write(new ReadOnlySpan<char>(in ch));

    public virtual void Write(char[] chars) => Write(chars, 0, Throw.IfNull(chars, "chars").Length);

    public virtual void Write(char[] chars, int index, int count) => Write(chars.AsSpan(index, count));

    public virtual void Write(ReadOnlySpan<char> chars) => OutStream.Write(encoding.ToBytes(chars));

    public virtual void Write(string value)
    {
        byte[] bytes = encoding.GetBytes(Throw.IfNull(value, "value"));
        Write7BitEncodedInt(bytes.Length);
        OutStream.Write(bytes);
    }

    public void Write7BitEncodedInt(int value) => Write7BitEncodedInt64((uint)value);

    public void Write7BitEncodedInt64(long value)
    {
        for (; (ulong)value >= 0x80; value >>>= 7)
        {
            OutStream.WriteByte((byte)(value | 0x80));
        }

        OutStream.WriteByte((byte)value);
    }

    public virtual long Seek(int offset, SeekOrigin origin) => OutStream.Seek(offset, origin);

    public virtual void Flush() => OutStream.Flush();

    public virtual void Close() => Dispose(true);

    public void Dispose() => Dispose(true);

    public virtual ValueTask DisposeAsync() => new(Task.RunNow(Dispose));

    protected virtual void Dispose(bool disposing)
    {
        if (leaveOpen)
        {
            OutStream.Flush();
        }
        else
        {
            OutStream.Dispose();
        }
    }

    private void WriteValue<T>(T value) where T : struct =>
        OutStream.Write(MemoryMarshal.AsBytes(new ReadOnlySpan<T>(in value)));
}
