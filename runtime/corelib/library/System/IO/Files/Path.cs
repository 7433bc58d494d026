using System.Collections.Generic;

namespace System.IO;

/// <summary>Takes paths apart and puts them together, by the system's rules. Most of it needs no grant.</summary>
public static partial class Path
{
    public static bool Exists(string path) => File.Exists(path) || Directory.Exists(path);

    public static bool EndsInDirectorySeparator(string path) => path is [.., var last] && IsSeparator(last);

    public static string TrimEndingDirectorySeparator(string path) =>
        EndsInDirectorySeparator(path) && path.Length > RootLength(path) ? path[..^1] : path;

    public static string GetFileName(string path) => path?[FileNameStart(path)..];

    public static ReadOnlySpan<char> GetFileName(ReadOnlySpan<char> path) => path[FileNameStart(path)..];

    public static string GetFileNameWithoutExtension(string path) => ChangeExtension(GetFileName(path), null);

    public static bool HasExtension(string path) => !string.IsNullOrEmpty(GetExtension(path));

    public static string GetExtension(string path) =>
        path == null ? null : ExtensionStart(path) is int dot && dot < path.Length - 1 ? path[dot..] : "";

    public static string ChangeExtension(string path, string extension) => string.IsNullOrEmpty(path)
        ? path
        : path[..ExtensionStart(path)] + (extension is null or ['.', ..] ? extension : "." + extension);

    public static string GetDirectoryName(string path)
    {
        if (path == null || path.Length == RootLength(path))
        {
            return null;
        }

        return Assemble(path, Names(path[..FileNameStart(path)]), endsInSeparator: false);
    }

    public static string Join(string path1, string path2) =>
        path1 is [.., var last] && path2 is [var first, ..] && !IsSeparator(last) && !IsSeparator(first)
            ? path1 + DirectorySeparatorChar + path2
            : path1 + path2;

    public static string Join(ReadOnlySpan<char> path1, ReadOnlySpan<char> path2) =>
        Join(path1.ToString(), path2.ToString());

    public static string Join(params ReadOnlySpan<string> paths)
    {
        string joined = "";
        foreach (string path in paths)
        {
            joined = Join(joined, path);
        }

        return joined;
    }

    public static string Combine(string path1, string path2) =>
        Throw.IfNull(path1, "path1") == "" || IsPathRooted(path2)
            ? Throw.IfNull(path2, "path2")
            : Join(path1, Throw.IfNull(path2, "path2"));

    public static string Combine(params string[] paths) => Combine(Throw.IfNull(paths, "paths").AsSpan());

    public static string Combine(params ReadOnlySpan<string> paths)
    {
        string combined = "";
        foreach (string path in paths)
        {
            combined = Combine(combined, Throw.IfNull(path, "paths"));
        }

        return combined;
    }

    public static string GetFullPath(string path)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        return GetFullPath(path, IsPathFullyQualified(path) ? path : FileSystem.CurrentDirectory);
    }

    public static string GetFullPath(string path, string basePath)
    {
        if (!IsPathFullyQualified(basePath))
        {
            Throw.Argument("Basepath argument is not fully qualified.", "basePath");
        }

        path = Qualify(Throw.IfNull(path, "path"), basePath);
        if (path.Contains('\0'))
        {
            Throw.Argument("Null character in path.", "path");
        }

        return Assemble(path, [.. Segments(path)], EndsInDirectorySeparator(path));
    }

    public static string GetRelativePath(string relativeTo, string path)
    {
        (relativeTo, path) = (GetFullPath(relativeTo), GetFullPath(path));
        if (!GetPathRoot(relativeTo).Equals(GetPathRoot(path), NameComparison))
        {
            return path;
        }

        List<string> from = Segments(relativeTo), to = Segments(path);
        int shared = 0;
        while (shared < from.Count && shared < to.Count && from[shared].Equals(to[shared], NameComparison))
        {
            shared++;
        }

        string[] steps = [.. Linq.Enumerable.Repeat("..", from.Count - shared), .. to[shared..]];
        return steps.Length == 0 ? "." : Assemble("", steps, shared < to.Count && EndsInDirectorySeparator(path));
    }

    public static string GetTempPath() =>
        FileSystem.TemporaryDirectory().TrimEnd('/', DirectorySeparatorChar) + DirectorySeparatorChar;

    public static string GetRandomFileName() => Guid.NewGuid().ToString("N")[^11..].Insert(8, ".");

    public static string GetTempFileName()
    {
        using FileStream file =
            File.Open(GetTempPath() + "tmp" + ChangeExtension(GetRandomFileName(), "tmp"), FileMode.CreateNew);
        return file.Name;
    }

    /// <summary>The root of a path, followed by other names.</summary>
    private static string Assemble(string path, string[] names, bool endsInSeparator)
    {
        string root = GetPathRoot(path), rest = string.Join(DirectorySeparatorChar, names);
        string whole = root is [_, ':'] ? root + rest : Join(root, rest);
        return endsInSeparator && !EndsInDirectorySeparator(whole) ? whole + DirectorySeparatorChar : whole;
    }

    private static string[] Names(string path) =>
        path[RootLength(path)..].Split(['/', DirectorySeparatorChar], StringSplitOptions.RemoveEmptyEntries);

    /// <summary>The names on a full path, with <c>.</c> and <c>..</c> worked out.</summary>
    private static List<string> Segments(string path)
    {
        var names = new List<string>();
        foreach (string part in Names(path))
        {
            if (part is not ("." or ".."))
            {
                names.Add(part);
            }
            else if (part == ".." && names.Count > 0)
            {
                names.RemoveAt(names.Count - 1);
            }
        }

        return names;
    }

    private static int FileNameStart(ReadOnlySpan<char> path) =>
        Math.Max(path.LastIndexOfAny('/', DirectorySeparatorChar) + 1, RootLength(path));

    private static int ExtensionStart(string path) =>
        path.LastIndexOf('.') is int dot && dot >= FileNameStart(path) ? dot : path.Length;
}
