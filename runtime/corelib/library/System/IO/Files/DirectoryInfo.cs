namespace System.IO;

/// <summary>A folder, which need not exist.</summary>
public sealed partial class DirectoryInfo(string path) : FileSystemInfo(path)
{
    public DirectoryInfo Parent => Directory.GetParent(Path.TrimEndingDirectorySeparator(FullName));

    public DirectoryInfo Root => new(Path.GetPathRoot(FullName));

    public void Create() => Directory.CreateDirectory(Changing());

    public DirectoryInfo CreateSubdirectory(string path) => Directory.CreateDirectory(Path.Join(FullName, path));

    public override void Delete() => Delete(false);

    public void Delete(bool recursive) => Directory.Delete(Changing(), recursive);

    public void MoveTo(string destDirName)
    {
        Directory.Move(FullName, destDirName);
        Retarget(destDirName);
    }

    private static FileSystemInfo Describe(string path) =>
        Directory.Exists(path) ? new DirectoryInfo(path) : new FileInfo(path);
}
