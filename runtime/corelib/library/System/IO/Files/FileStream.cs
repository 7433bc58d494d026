namespace System.IO;

/// <summary>A stream over a file.</summary>
public partial class FileStream : Stream
{
    private const int WindowSize = 4096;

    private readonly bool deletesOnClose;
    private readonly long handle;
    private FileAccess access;
    private long position;

    // A run of the file that was read ahead, or else that has yet to be written.
    private readonly byte[] window = new byte[WindowSize];
    private long windowStart;
    private int windowLength;
    private bool isDirty;

    public FileStream(string path, FileStreamOptions options)
        : this(path, Throw.IfNull(options, "options").Mode, options.Access, options: options.Options)
    {
    }

    public FileStream(string path, FileMode mode)
        : this(path, mode, mode == FileMode.Append ? FileAccess.Write : FileAccess.ReadWrite)
    {
    }

    public FileStream(string path, FileMode mode, FileAccess access, FileShare share, int bufferSize, bool useAsync)
        : this(path, mode, access)
    {
    }

    public FileStream(
        string path, FileMode mode, FileAccess access, FileShare share = FileShare.Read, int bufferSize = WindowSize,
        FileOptions options = FileOptions.None)
    {
        Name = Path.GetFullPath(path);
        bool reads = (access & FileAccess.Read) != 0, writes = (access & FileAccess.Write) != 0;
        if (mode is < FileMode.CreateNew or > FileMode.Append
            || !(writes || mode is FileMode.Open or FileMode.OpenOrCreate))
        {
            Throw.Argument($"Combining FileMode: {mode} with FileAccess: {access} is invalid.", "access");
        }

        handle = FileSystem.CheckFile(FileSystem.OpenMakingRoom(Name, mode, reads, writes), Name);
        (this.access, deletesOnClose) = (access, (options & FileOptions.DeleteOnClose) != 0);
        position = mode == FileMode.Append ? Length : 0;
    }

    ~FileStream() => Dispose(false);

    public virtual string Name { get; }

    public override bool CanRead => (access & FileAccess.Read) != 0;

    public override bool CanWrite => (access & FileAccess.Write) != 0;

    public override bool CanSeek => access != 0;

    public override long Length
    {
        get
        {
            Require(CanSeek, "seeking");
            return Math.Max(
                FileSystem.Check(FileSystem.Length(handle), Name), isDirty ? windowStart + windowLength : 0);
        }
    }

    public override long Position
    {
        get => position;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            Require(CanSeek, "seeking");
            position = value;
        }
    }

    public override void Flush() => Flush(false);

    public virtual void Flush(bool flushToDisk)
    {
        Require(CanSeek, "writing");
        EmptyWindow();
    }

    public override void SetLength(long value)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(value);
        Require(CanWrite, "writing");
        EmptyWindow();
        position = Math.Min(position, FileSystem.Check(FileSystem.SetLength(handle, value), Name));
    }

    protected override void Dispose(bool disposing)
    {
        GC.SuppressFinalize(this);
        if (access == 0)
        {
            return;
        }

        try
        {
            EmptyWindow();
        }
        catch (IOException) when (!disposing)
        {
            // A finalizer has nobody to tell.
        }
        finally
        {
            access = 0;
            FileSystem.Close(handle);
            _ = deletesOnClose ? FileSystem.RemoveFile(Name) : 0;
        }
    }

    private int ReadInto(Span<byte> buffer)
    {
        Require(CanRead, "reading");
        int total = 0;
        for (int count; total < buffer.Length && (count = ReadSome(buffer[total..])) > 0; total += count)
        {
            position += count;
        }

        return total;
    }

    private int ReadSome(Span<byte> buffer)
    {
        if (isDirty || (ulong)(position - windowStart) >= (ulong)windowLength)
        {
            EmptyWindow();
            bool isDirect = buffer.Length >= WindowSize;
            int read = (int)FileSystem.Check(FileSystem.Read(handle, position, isDirect ? buffer : window), Name);
            if (isDirect)
            {
                return read;
            }

            windowLength = read;
        }

        int start = (int)(position - windowStart), count = Math.Min(windowLength - start, buffer.Length);
        window.AsSpan(start, count).CopyTo(buffer);
        return count;
    }

    private void WriteFrom(ReadOnlySpan<byte> buffer)
    {
        Require(CanWrite, "writing");
        if (!isDirty || position != windowStart + windowLength || buffer.Length > WindowSize - windowLength)
        {
            EmptyWindow();
        }

        if (buffer.Length >= WindowSize)
        {
            WriteAt(position, buffer);
        }
        else
        {
            buffer.CopyTo(window.AsSpan(windowLength));
            (windowLength, isDirty) = (windowLength + buffer.Length, true);
        }

        position += buffer.Length;
    }

    private void WriteAt(long start, ReadOnlySpan<byte> bytes)
    {
        for (int done = 0; done < bytes.Length;)
        {
            done += (int)FileSystem.Check(FileSystem.Write(handle, start + done, bytes[done..]), Name);
        }
    }

    private void EmptyWindow()
    {
        WriteAt(windowStart, window.AsSpan(0, isDirty ? windowLength : 0));
        (windowStart, windowLength, isDirty) = (position, 0, false);
    }
}
