namespace System.IO;

/// <summary>
/// The natives behind files and folders. They take full paths, and check the host's grant themselves. A result below
/// zero is an <see cref="Error"/>.
/// </summary>
internal static class FileSystem
{
    public enum Error : long
    {
        Denied = -3,
        AlreadyExists,
        NotFound,
    }

    /// <summary>Each runtime has its own, and the process's never changes.</summary>
    public static string CurrentDirectory
    {
        get => field ??= StartingDirectory();
        set;
    }

    /// <summary>Whether there is a folder, or else a file, at a path that may be malformed.</summary>
    public static bool Exists(string path, bool isDirectory) => !string.IsNullOrEmpty(path) && !path.Contains('\0')
        && Inspect(Path.GetFullPath(path), out _, out _) == (isDirectory ? 1 : 0);

    public static long CheckFile(long result, string path) =>
        result == (long)Error.NotFound && Directory.Exists(Path.GetDirectoryName(path))
            ? throw new FileNotFoundException($"Could not find file '{path}'.", path)
            : Check(result, path);

    public static long Check(long result, string path) => (Error)result switch
    {
        Error.NotFound => throw new DirectoryNotFoundException($"Could not find a part of the path '{path}'."),
        Error.AlreadyExists => throw new IOException($"The file '{path}' already exists."),
        Error.Denied => throw new UnauthorizedAccessException($"Access to the path '{path}' is denied."),
        _ => result,
    };

    public static void Move(string from, string to, bool overwrites)
    {
        (from, to) = (Path.GetFullPath(from), Path.GetFullPath(to));
        CheckFile(Inspect(from, out _, out _), from);
        Check(!overwrites && from != to && Path.Exists(to) ? (long)Error.AlreadyExists : Rename(from, to), to);
    }

    /// <summary>Only so many files can be open, and some may be garbage that a finalizer would close.</summary>
    public static long OpenMakingRoom(string path, FileMode mode, bool reads, bool writes)
    {
        try
        {
            return Open(path, mode, reads, writes);
        }
        catch (IOException)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return Open(path, mode, reads, writes);
        }
    }

    /// <summary>Returns 1 for a folder and 0 for a file. The time is in nanoseconds since 1970.</summary>
    public static extern long Inspect(string path, out long length, out long modified);

    public static extern string TemporaryDirectory();

    public static extern string[] List(string path, out long status);

    public static extern long MakeDirectory(string path);

    public static extern long RemoveDirectory(string path);

    public static extern long RemoveFile(string path);

    public static extern void Close(long handle);

    // These two may transfer only a part, and return its length.
    public static extern long Read(long handle, long position, Span<byte> into);

    public static extern long Write(long handle, long position, ReadOnlySpan<byte> bytes);

    public static extern long Length(long handle);

    public static extern long SetLength(long handle, long length);

    private static extern long Open(string path, FileMode mode, bool reads, bool writes);

    private static extern long Rename(string from, string to);

    private static extern string StartingDirectory();
}
