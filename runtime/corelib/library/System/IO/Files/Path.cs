using System.Collections.Generic;

namespace System.IO;

/// <summary>Takes paths apart and puts them together, by the rules of Unix. Most of it needs no grant.</summary>
public static class Path
{
    public static readonly char DirectorySeparatorChar = '/';
    public static readonly char AltDirectorySeparatorChar = '/';
    public static readonly char VolumeSeparatorChar = '/';
    public static readonly char PathSeparator = ':';

    public static char[] GetInvalidFileNameChars() => ['\0', '/'];

    public static char[] GetInvalidPathChars() => ['\0'];

    public static bool Exists(string path) => File.Exists(path) || Directory.Exists(path);

    public static bool IsPathRooted(string path) => path is ['/', ..];

    public static bool IsPathFullyQualified(string path) => IsPathRooted(Throw.IfNull(path, "path"));

    public static string GetPathRoot(string path) => string.IsNullOrEmpty(path) ? null : IsPathRooted(path) ? "/" : "";

    public static bool EndsInDirectorySeparator(string path) => path is [.., '/'];

    public static string TrimEndingDirectorySeparator(string path) => path is [_, .., '/'] ? path[..^1] : path;

    public static string GetFileName(string path) => path?[(path.LastIndexOf('/') + 1)..];

    public static ReadOnlySpan<char> GetFileName(ReadOnlySpan<char> path) => path[(path.LastIndexOf('/') + 1)..];

    public static string GetFileNameWithoutExtension(string path) => ChangeExtension(GetFileName(path), null);

    public static bool HasExtension(string path) => !string.IsNullOrEmpty(GetExtension(path));

    public static string GetExtension(string path) =>
        path == null ? null : ExtensionStart(path) is int dot && dot < path.Length - 1 ? path[dot..] : "";

    public static string ChangeExtension(string path, string extension) => string.IsNullOrEmpty(path)
        ? path
        : path[..ExtensionStart(path)] + (extension is null or ['.', ..] ? extension : "." + extension);

    public static string GetDirectoryName(string path)
    {
        if (path is null or "" or "/")
        {
            return null;
        }

        string[] parts = path[..(path.LastIndexOf('/') + 1)].Split('/', StringSplitOptions.RemoveEmptyEntries);
        return GetPathRoot(path) + string.Join('/', parts);
    }

    public static string Join(string path1, string path2) =>
        path1 is null or "" or [.., '/'] || path2 is null or "" or ['/', ..] ? path1 + path2 : path1 + "/" + path2;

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
        IsPathRooted(Throw.IfNull(path2, "path2")) ? path2 : Join(Throw.IfNull(path1, "path1"), path2);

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
        return GetFullPath(path, IsPathRooted(path) ? "/" : FileSystem.CurrentDirectory);
    }

    public static string GetFullPath(string path, string basePath)
    {
        if (!IsPathFullyQualified(basePath))
        {
            Throw.Argument("Basepath argument is not fully qualified.", "basePath");
        }

        path = Combine(basePath, path);
        if (path.Contains('\0'))
        {
            Throw.Argument("Null character in path.", "path");
        }

        List<string> parts = Segments(path);
        return "/" + string.Join('/', parts) + (parts.Count > 0 && EndsInDirectorySeparator(path) ? "/" : "");
    }

    public static string GetRelativePath(string relativeTo, string path)
    {
        List<string> from = Segments(GetFullPath(relativeTo)), to = Segments(GetFullPath(path));
        int shared = 0;
        while (shared < from.Count && shared < to.Count && from[shared] == to[shared])
        {
            shared++;
        }

        string[] steps = [.. Linq.Enumerable.Repeat("..", from.Count - shared), .. to[shared..]];
        return steps.Length == 0
            ? "."
            : string.Join('/', steps) + (shared < to.Count && EndsInDirectorySeparator(path) ? "/" : "");
    }

    public static string GetTempPath() => FileSystem.TemporaryDirectory().TrimEnd('/') + "/";

    public static string GetRandomFileName() => Guid.NewGuid().ToString("N")[^11..].Insert(8, ".");

    public static string GetTempFileName()
    {
        using FileStream file =
            File.Open(GetTempPath() + "tmp" + ChangeExtension(GetRandomFileName(), "tmp"), FileMode.CreateNew);
        return file.Name;
    }

    /// <summary>The names on a full path, with <c>.</c> and <c>..</c> worked out.</summary>
    private static List<string> Segments(string path)
    {
        var names = new List<string>();
        foreach (string part in path.Split('/'))
        {
            if (part is not ("" or "." or ".."))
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

    private static int ExtensionStart(string path) =>
        path.LastIndexOf('.') is int dot && dot > path.LastIndexOf('/') ? dot : path.Length;
}
