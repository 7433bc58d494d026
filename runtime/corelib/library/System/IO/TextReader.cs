using System.Text;

namespace System.IO;

/// <summary>Somewhere that characters can be read from.</summary>
public abstract partial class TextReader : IDisposable
{
    public static TextReader Null => new StringReader("");

    public virtual void Close() => Dispose();

    public void Dispose() => Dispose(true);

    public virtual int Peek() => -1;

    public virtual int Read() => -1;

    public virtual int Read(char[] buffer, int index, int count)
    {
        Throw.IfNotRange(index, count, Throw.IfNull(buffer, "buffer").Length);
        return Read(buffer.AsSpan(index, count));
    }

    public virtual int Read(Span<char> buffer)
    {
        int count = 0;
        for (int next; count < buffer.Length && (next = Read()) >= 0; count++)
        {
            buffer[count] = (char)next;
        }

        return count;
    }

    public virtual int ReadBlock(char[] buffer, int index, int count)
    {
        int total = 0;
        for (int read; total < count && (read = Read(buffer, index + total, count - total)) > 0;)
        {
            total += read;
        }

        return total;
    }

    public virtual int ReadBlock(Span<char> buffer)
    {
        var block = new char[buffer.Length];
        int count = ReadBlock(block, 0, block.Length);
        block.AsSpan(0, count).CopyTo(buffer);
        return count;
    }

    public virtual string ReadLine()
    {
        TextBuffer line = default;
        int next;
        while ((next = Read()) >= 0 && next != '\n' && next != '\r')
        {
            line.Append((char)next);
        }

        if (next == '\r' && Peek() == '\n')
        {
            Read();
        }

        return next < 0 && line.Length == 0 ? null : line.ToString();
    }

    public virtual string ReadToEnd()
    {
        TextBuffer text = default;
        for (int next; (next = Read()) >= 0;)
        {
            text.Append((char)next);
        }

        return text.ToString();
    }

    protected virtual void Dispose(bool disposing)
    {
    }
}
