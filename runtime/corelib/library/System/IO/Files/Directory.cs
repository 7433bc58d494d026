using System.Collections.Generic;

namespace System.IO;

/// <summary>Folders, by their paths. Entries are listed in the order of their names.</summary>
public static partial class Directory
{
    public static bool Exists(string path) => FileSystem.Exists(path, isDirectory: true);

    public static string GetCurrentDirectory() => FileSystem.CurrentDirectory;

    public static void SetCurrentDirectory(string path)
    {
        path = Path.TrimEndingDirectorySeparator(Path.GetFullPath(path));
        FileSystem.Check(Exists(path) ? 0 : (long)FileSystem.Error.NotFound, path);
        FileSystem.CurrentDirectory = path;
    }

    public static DirectoryInfo GetParent(string path) =>
        Path.GetDirectoryName(Path.GetFullPath(path)) is { } parent ? new(parent) : null;

    public static DirectoryInfo CreateDirectory(string path)
    {
        var missing = new Stack<string>();
        string full = Path.TrimEndingDirectorySeparator(Path.GetFullPath(path));
        for (;
            FileSystem.Inspect(full, out _, out _) == (long)FileSystem.Error.NotFound; full =
                Path.GetDirectoryName(full))
        {
            missing.Push(full);
        }

        foreach (string each in missing.Count > 0 ? missing.ToArray() : [full])
        {
            // Another thread may have made it meanwhile.
            long result = Exists(each) ? 0 : FileSystem.MakeDirectory(each);
            FileSystem.Check(result < 0 && Exists(each) ? 0 : result, each);
        }

        return new DirectoryInfo(Path.GetFullPath(path));
    }

    public static DirectoryInfo CreateTempSubdirectory(string prefix = null) =>
        CreateDirectory(Path.GetTempPath() + prefix + Path.GetRandomFileName());

    public static void Move(string sourceDirName, string destDirName) =>
        FileSystem.Move(sourceDirName, destDirName, false);

    public static DateTime GetLastWriteTime(string path) => File.GetLastWriteTime(path);

    public static DateTime GetLastWriteTimeUtc(string path) => File.GetLastWriteTimeUtc(path);

    public static void Delete(string path, bool recursive = false)
    {
        path = Path.GetFullPath(path);
        foreach (string name in recursive ? Names(path) : [])
        {
            // This removes a link to a folder, and leaves what it leads to.
            string entry = Path.Join(path, name);
            if (FileSystem.RemoveFile(entry) < 0)
            {
                Delete(entry, true);
            }
        }

        FileSystem.Check(FileSystem.RemoveDirectory(path), path);
    }

    private static string[] Names(string path)
    {
        path = Path.GetFullPath(path);
        string[] names = FileSystem.List(path, out long status);
        FileSystem.Check(status, path);
        return names;
    }

    /// <summary>Goes through the folders breadth first.</summary>
    private static IEnumerable<string> Search(
        string path, string pattern, SearchOption option, bool files, bool folders)
    {
        pattern = Throw.IfNull(pattern, "searchPattern") is "" or "*.*" ? "*" : pattern;
        path = Path.Join(Throw.IfNull(path, "path"), Path.GetDirectoryName(pattern));
        (pattern, string[] top) = (Path.GetFileName(pattern), Names(path));
        return Enumerate();

        IEnumerable<string> Enumerate()
        {
            for (var pending = new Queue<string>([path]); pending.TryDequeue(out string folder);)
            {
                foreach (string name in folder == path ? top : Names(folder))
                {
                    string entry = Path.Join(folder, name);
                    bool isFolder = Exists(entry);
                    if (isFolder && option == SearchOption.AllDirectories)
                    {
                        pending.Enqueue(entry);
                    }

                    if ((isFolder ? folders : files) && Matches(name, pattern))
                    {
                        yield return entry;
                    }
                }
            }
        }
    }

    /// <summary>Matches <c>*</c> and <c>?</c>. Only the latest star ever needs to take more.</summary>
    private static bool Matches(string name, string pattern)
    {
        int at = 0, afterStar = -1;
        for (int i = 0, starEnd = 0; i < name.Length;)
        {
            if (at < pattern.Length && pattern[at] == '*')
            {
                (afterStar, starEnd) = (++at, i);
            }
            else if (at < pattern.Length && (pattern[at] == '?' || pattern[at] == name[i]))
            {
                (at, i) = (at + 1, i + 1);
            }
            else if (afterStar >= 0)
            {
                (at, i) = (afterStar, ++starEnd);
            }
            else
            {
                return false;
            }
        }

        return pattern.AsSpan(at).TrimStart('*').IsEmpty;
    }
}
