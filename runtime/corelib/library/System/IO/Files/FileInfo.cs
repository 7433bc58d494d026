namespace System.IO;

/// <summary>A file, which need not exist.</summary>
public sealed class FileInfo(string fileName) : FileSystemInfo(fileName)
{
    public long Length =>
        Exists ? Found.Length : throw new FileNotFoundException($"Could not find file '{FullName}'.", FullName);

    public string DirectoryName => Path.GetDirectoryName(FullName);

    public DirectoryInfo Directory => IO.Directory.GetParent(FullName);

    public FileStream Open(FileMode mode) => File.Open(Changing(), mode);

    public FileStream Open(FileMode mode, FileAccess access, FileShare share = FileShare.None) =>
        File.Open(Changing(), mode, access, share);

    public FileStream OpenRead() => File.OpenRead(FullName);

    public FileStream OpenWrite() => File.OpenWrite(Changing());

    public FileStream Create() => File.Create(Changing());

    public StreamReader OpenText() => File.OpenText(FullName);

    public StreamWriter CreateText() => File.CreateText(Changing());

    public StreamWriter AppendText() => File.AppendText(Changing());

    public override void Delete() => File.Delete(Changing());

    public FileInfo CopyTo(string destFileName, bool overwrite = false)
    {
        File.Copy(FullName, destFileName, overwrite);
        return new FileInfo(destFileName);
    }

    public void MoveTo(string destFileName, bool overwrite = false)
    {
        File.Move(FullName, destFileName, overwrite);
        Retarget(destFileName);
    }
}
