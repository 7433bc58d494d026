using System.Runtime.InteropServices;
using System.Text;

namespace System.IO;

/// <summary>Reads little-endian numbers, and strings that follow their length, from a stream.</summary>
public partial class BinaryReader(Stream input, Encoding encoding, bool leaveOpen = false) : IDisposable
{
    private readonly Encoding encoding = Throw.IfNull(encoding, "encoding");

    public BinaryReader(Stream input) : this(input, Encoding.UTF8)
    {
    }

    public virtual Stream BaseStream { get; } =
        Throw.IfNull(input, "input").CanRead ? input : throw new ArgumentException("Stream was not readable.");

    public virtual bool ReadBoolean() => ReadByte() != 0;

    public virtual decimal ReadDecimal() => new(new[] { ReadInt32(), ReadInt32(), ReadInt32(), ReadInt32() });

    public virtual char ReadChar() => Read() is >= 0 and int value ? (char)value : throw Stream.PastEnd();

    public virtual int Read() => ReadCharacter() switch
    {
        "" => -1,
        [char single] => single,
        _ => throw new ArgumentException("A surrogate pair cannot be read as one character."),
    };

    public virtual int PeekChar()
    {
        if (!BaseStream.CanSeek)
        {
            return -1;
        }

        long position = BaseStream.Position;
        int value = Read();
        BaseStream.Position = position;
        return value;
    }

    public virtual int Read(byte[] buffer, int index, int count) => BaseStream.Read(buffer, index, count);

    public virtual int Read(Span<byte> buffer) => BaseStream.Read(buffer);

    public virtual int Read(char[] buffer, int index, int count) => Read(buffer.AsSpan(index, count));

    public virtual int Read(Span<char> buffer)
    {
        int count = 0;
        for (string next; count < buffer.Length && (next = ReadCharacter()) != ""; count += next.Length)
        {
            next.CopyTo(buffer[count..]);
        }

        return count;
    }

    public virtual void ReadExactly(Span<byte> buffer) => BaseStream.ReadExactly(buffer);

    public virtual char[] ReadChars(int count)
    {
        Throw.IfNegative(count, "count");
        var chars = new char[count];
        Array.Resize(ref chars, Read(chars.AsSpan()));
        return chars;
    }

    public virtual byte[] ReadBytes(int count)
    {
        Throw.IfNegative(count, "count");

        // The count often comes from the data, so memory is taken only as bytes turn up.
        var bytes = new byte[Math.Min(count, 1 << 16)];
        int total = 0;
        while ((total += BaseStream.ReadAtLeast(bytes.AsSpan(total), bytes.Length - total, false)) == bytes.Length
            && total < count)
        {
            Array.Resize(ref bytes, (int)Math.Min(2L * total, count));
        }

        Array.Resize(ref bytes, total);
        return bytes;
    }

    public virtual string ReadString()
    {
        int length = Read7BitEncodedInt();
        byte[] bytes = length >= 0
            ? ReadBytes(length)
            : throw new IOException($"BinaryReader encountered an invalid string length of {length} characters.");
        return bytes.Length == length ? encoding.GetString(bytes) : throw Stream.PastEnd();
    }

    public int Read7BitEncodedInt() => (int)Read7BitEncoded(32);

    public long Read7BitEncodedInt64() => (long)Read7BitEncoded(64);

    public virtual void Close() => Dispose(true);

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) => (leaveOpen ? null : BaseStream)?.Dispose();

    private T ReadValue<T>() where T : struct
    {
        T value = default;
        BaseStream.ReadExactly(MemoryMarshal.AsBytes(new Span<T>(ref value)));
        return value;
    }

    /// <summary>Reads the bytes of one character, and no more. It is empty at the end.</summary>
    private string ReadCharacter()
    {
        Span<byte> bytes = stackalloc byte[4];
        int count = 0;
        while (count < bytes.Length && encoding.WholeLength(bytes[..count]) == 0
            && BaseStream.ReadByte() is >= 0 and int next)
        {
            bytes[count++] = (byte)next;
        }

        return encoding.GetString(bytes[..count]);
    }

    private ulong Read7BitEncoded(int bits)
    {
        ulong value = 0;
        for (int shift = 0, part = 0x80; part >= 0x80; shift += 7)
        {
            part = ReadByte();
            value |= bits - shift > 7 || part >> (bits - shift) == 0
                ? (ulong)(part & 0x7F) << shift
                : throw new FormatException("Too many bytes in what should have been a 7-bit encoded integer.");
        }

        return value;
    }
}
