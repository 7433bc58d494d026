using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

/// <summary>Whole files, by their paths.</summary>
public static partial class File
{
    public static bool Exists(string path) =>
        FileSystem.Exists(path, isDirectory: false) && !Path.EndsInDirectorySeparator(path);

    public static FileStream Open(string path, FileMode mode) => new(path, mode);

    public static FileStream Open(string path, FileMode mode, FileAccess access, FileShare share = FileShare.None) =>
        new(path, mode, access);

    public static FileStream Open(string path, FileStreamOptions options) => new(path, options);

    public static FileStream OpenRead(string path) => new(path, FileMode.Open, FileAccess.Read);

    public static FileStream OpenWrite(string path) => new(path, FileMode.OpenOrCreate, FileAccess.Write);

    public static FileStream Create(string path) => new(path, FileMode.Create, FileAccess.ReadWrite);

    public static FileStream Create(string path, int bufferSize, FileOptions options = FileOptions.None) =>
        new(path, FileMode.Create, FileAccess.ReadWrite, options: options);

    public static StreamReader OpenText(string path) => new(path);

    public static StreamWriter CreateText(string path) => new(path);

    public static StreamWriter AppendText(string path) => new(path, append: true);

    public static DateTime GetLastWriteTime(string path) => new FileInfo(path).LastWriteTime;

    public static DateTime GetLastWriteTimeUtc(string path) => new FileInfo(path).LastWriteTimeUtc;

    public static FileAttributes GetAttributes(string path)
    {
        FileSystem.CheckFile(FileSystem.Inspect(path = Path.GetFullPath(path), out _, out _), path);
        return new FileInfo(path).Attributes;
    }

    public static void Delete(string path)
    {
        path = Path.GetFullPath(path);
        long result = FileSystem.RemoveFile(path);
        if (result != (long)FileSystem.Error.NotFound || !Directory.Exists(Path.GetDirectoryName(path)))
        {
            FileSystem.Check(result, path);
        }
    }

    public static void Move(string sourceFileName, string destFileName, bool overwrite = false) =>
        FileSystem.Move(sourceFileName, destFileName, overwrite);

    public static void Copy(string sourceFileName, string destFileName, bool overwrite = false)
    {
        // The target is cut only afterwards, since it may be the source under another name.
        using FileStream source = OpenRead(sourceFileName);
        using FileStream target = new(destFileName, overwrite ? FileMode.OpenOrCreate : FileMode.CreateNew);
        source.CopyTo(target);
        target.SetLength(target.Position);
    }

    public static void Replace(string sourceFileName, string destinationFileName, string destinationBackupFileName)
    {
        // Both must be there before anything changes.
        OpenRead(sourceFileName).Dispose();
        OpenRead(destinationFileName).Dispose();
        if (destinationBackupFileName != null)
        {
            Copy(destinationFileName, destinationBackupFileName, overwrite: true);
        }

        Move(sourceFileName, destinationFileName, overwrite: true);
    }

    public static byte[] ReadAllBytes(string path)
    {
        using FileStream file = OpenRead(path);
        var bytes = new MemoryStream((int)Math.Min(file.Length, Array.MaxLength));
        file.CopyTo(bytes);
        return bytes.Length == bytes.Capacity ? bytes.GetBuffer() : bytes.ToArray();
    }

    public static string ReadAllText(string path) => ReadAllText(path, null);

    public static string ReadAllText(string path, Encoding encoding)
    {
        using var reader = new StreamReader(path, encoding);
        return reader.ReadToEnd();
    }

    public static string[] ReadAllLines(string path) => ReadAllLines(path, null);

    public static string[] ReadAllLines(string path, Encoding encoding) => ReadLines(path, encoding).ToArray();

    public static IEnumerable<string> ReadLines(string path) => ReadLines(path, null);

    public static IEnumerable<string> ReadLines(string path, Encoding encoding)
    {
        // A file that cannot be opened fails here, and not at the first line.
        OpenRead(path).Dispose();
        return Enumerate(Path.GetFullPath(path), encoding);

        static IEnumerable<string> Enumerate(string path, Encoding encoding)
        {
            using var reader = new StreamReader(path, encoding);
            while (reader.ReadLine() is { } line)
            {
                yield return line;
            }
        }
    }

    public static IAsyncEnumerable<string> ReadLinesAsync(string path, CancellationToken cancellationToken = default) =>
        ReadLines(path).ToAsyncEnumerable();

    public static Task<byte[]> ReadAllBytesAsync(string path, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => ReadAllBytes(path), cancellationToken);

    public static Task<string> ReadAllTextAsync(string path, CancellationToken cancellationToken = default) =>
        ReadAllTextAsync(path, null, cancellationToken);

    public static Task<string> ReadAllTextAsync(
        string path, Encoding encoding, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => ReadAllText(path, encoding), cancellationToken);

    public static Task<string[]> ReadAllLinesAsync(string path, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => ReadAllLines(path), cancellationToken);

    public static Task<string[]> ReadAllLinesAsync(
        string path, Encoding encoding, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => ReadAllLines(path, encoding), cancellationToken);
}
