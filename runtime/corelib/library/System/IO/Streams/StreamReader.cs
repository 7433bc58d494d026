using System.Text;

namespace System.IO;

/// <summary>Reads the characters that a stream's bytes encode.</summary>
public class StreamReader : TextReader
{
    public static new readonly StreamReader Null = new(Stream.Null);

    private readonly byte[] bytes = new byte[4096];
    private readonly bool leaveOpen;
    private readonly bool detectsEncoding;
    private bool isAtStart = true;
    private bool isClosed;

    // Bytes of a character that is not yet whole.
    private int undecoded;
    private string decoded = "";
    private int next;

    public StreamReader(
        Stream stream, Encoding encoding = null, bool detectEncodingFromByteOrderMarks = true, int bufferSize = -1,
        bool leaveOpen = false)
    {
        BaseStream = Throw.IfNull(stream, "stream").CanRead
            ? stream
            : throw new ArgumentException("Stream was not readable.");
        (CurrentEncoding, detectsEncoding, this.leaveOpen) =
            (encoding ?? Encoding.UTF8, detectEncodingFromByteOrderMarks, leaveOpen);
    }

    public StreamReader(Stream stream, bool detectEncodingFromByteOrderMarks)
        : this(stream, null, detectEncodingFromByteOrderMarks)
    {
    }

    public StreamReader(
        string path, Encoding encoding = null, bool detectEncodingFromByteOrderMarks = true, int bufferSize = -1)
        : this(File.OpenRead(path), encoding, detectEncodingFromByteOrderMarks)
    {
    }

    public StreamReader(string path, FileStreamOptions options) : this(new FileStream(path, options))
    {
    }

    public StreamReader(string path, bool detectEncodingFromByteOrderMarks)
        : this(path, null, detectEncodingFromByteOrderMarks)
    {
    }

    public virtual Stream BaseStream { get; }

    public Encoding CurrentEncoding { get; private set; }

    public bool EndOfStream => Available().IsEmpty;

    public void DiscardBufferedData() => (undecoded, decoded, next) = (0, "", 0);

    public override int Peek() => EndOfStream ? -1 : decoded[next];

    public override int Read() => EndOfStream ? -1 : decoded[next++];

    public override string ReadLine()
    {
        TextBuffer start = default;
        for (ReadOnlySpan<char> rest; !(rest = Available()).IsEmpty; start.Append(rest))
        {
            int end = rest.IndexOfAny('\r', '\n');
            next += end < 0 ? rest.Length : end + 1;
            if (end >= 0)
            {
                if (rest[end] == '\r' && Peek() == '\n')
                {
                    next++;
                }

                return string.Concat(start.AsSpan(), rest[..end]);
            }
        }

        return start.Length == 0 ? null : start.ToString();
    }

    public override string ReadToEnd()
    {
        TextBuffer text = default;
        for (ReadOnlySpan<char> rest; !(rest = Available()).IsEmpty; next += rest.Length)
        {
            text.Append(rest);
        }

        return text.ToString();
    }

    protected override void Dispose(bool disposing)
    {
        if (!leaveOpen && this != Null)
        {
            isClosed = true;
            DiscardBufferedData();
            BaseStream.Dispose();
        }
    }

    /// <summary>The decoded characters that have not been read; none only at the end.</summary>
    private ReadOnlySpan<char> Available()
    {
        while (next == decoded.Length && Refill())
        {
        }

        return decoded.AsSpan(next);
    }

    private bool Refill()
    {
        if (isClosed)
        {
            throw new ObjectDisposedException(null, "Cannot read from a closed TextReader.");
        }

        int count = BaseStream.Read(bytes, undecoded, bytes.Length - undecoded);
        Span<byte> pending = bytes.AsSpan(0, undecoded += count);
        if (isAtStart)
        {
            // Only these can begin a byte-order mark, and the longest has four bytes.
            if (count > 0 && pending.Length < 4 && pending[0] is 0 or 0xEF or >= 0xFE)
            {
                return true;
            }

            pending = pending[SkipMark(pending)..];
        }

        int whole = count == 0 ? pending.Length : CurrentEncoding.WholeLength(pending);
        (decoded, next, undecoded) = (CurrentEncoding.GetString(pending[..whole]), 0, pending.Length - whole);
        pending[whole..].CopyTo(bytes);
        return count > 0;
    }

    private int SkipMark(ReadOnlySpan<byte> start)
    {
        isAtStart = start.IsEmpty;
        if (start.IsEmpty || start[0] is not (0 or 0xEF or >= 0xFE))
        {
            return 0;
        }

        Encoding[] candidates = detectsEncoding
            ? [Encoding.UTF8, Encoding.UTF32, Encoding.Unicode, Encoding.BigEndianUnicode,
                new UTF32Encoding(true, true)]
            : [CurrentEncoding];
        foreach (Encoding candidate in candidates)
        {
            if (start.StartsWith(candidate.Preamble))
            {
                CurrentEncoding = candidate.CodePage == CurrentEncoding.CodePage ? CurrentEncoding : candidate;
                return candidate.Preamble.Length;
            }
        }

        return 0;
    }
}
