namespace System.IO;

/// <summary>
/// A file or folder, which need not exist. What it tells is what it found first, until it is refreshed.
/// </summary>
public abstract class FileSystemInfo
{
    private string originalPath;
    private (long Kind, long Length, long Modified)? found;

    private protected FileSystemInfo(string path) => Retarget(path);

    public string FullName { get; private set; }

    public virtual string Name =>
        FullName == Path.GetPathRoot(FullName)
            ? FullName
            : Path.GetFileName(Path.TrimEndingDirectorySeparator(FullName));

    public string Extension => Path.GetExtension(FullName);

    public virtual bool Exists => Found.Kind == (this is DirectoryInfo ? 1 : 0);

    public FileAttributes Attributes => Found.Kind < 0 ? (FileAttributes)(-1)
        : ((Found.Kind == 1 ? FileAttributes.Directory : 0) | (Name.StartsWith('.') ? FileAttributes.Hidden : 0))
            is var flags and not 0 ? flags
        : FileAttributes.Normal;

    public DateTime LastWriteTime => LastWriteTimeUtc.ToLocalTime();

    public DateTime LastWriteTimeUtc => Found.Kind < 0
        ? new DateTime(1601, 1, 1, 0, 0, 0, DateTimeKind.Utc)
        : DateTime.UnixEpoch.AddTicks(Found.Modified / TimeSpan.NanosecondsPerTick);

    private protected (long Kind, long Length, long Modified) Found =>
        found ??= (FileSystem.Inspect(FullName, out long length, out long modified), length, modified);

    public abstract void Delete();

    public void Refresh() => found = null;

    public override string ToString() => originalPath;

    /// <summary>The path, for an operation that changes what is there.</summary>
    private protected string Changing()
    {
        Refresh();
        return FullName;
    }

    private protected void Retarget(string path) =>
        (originalPath, FullName, found) = (path, Path.GetFullPath(path), null);
}
