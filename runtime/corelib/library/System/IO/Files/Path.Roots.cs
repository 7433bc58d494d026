namespace System.IO;

// Where the rules of Windows and Unix differ: separators, roots and the case of names.
public static partial class Path
{
    private static readonly bool IsWindows = OperatingSystem.IsWindows();

    public static readonly char DirectorySeparatorChar = IsWindows ? '\\' : '/';
    public static readonly char AltDirectorySeparatorChar = '/';
    public static readonly char VolumeSeparatorChar = IsWindows ? ':' : '/';
    public static readonly char PathSeparator = IsWindows ? ';' : ':';

    private static StringComparison NameComparison =>
        OperatingSystem.IsLinux() ? StringComparison.Ordinal : StringComparison.OrdinalIgnoreCase;

    public static char[] GetInvalidFileNameChars() =>
        IsWindows ? [.. GetInvalidPathChars(), .. "\"<>:*?\\/"] : ['\0', '/'];

    public static char[] GetInvalidPathChars()
    {
        char[] invalid = new char[IsWindows ? ' ' : 1];
        for (int code = 0; code < invalid.Length; code++)
        {
            invalid[code] = (char)code;
        }

        return IsWindows ? ['|', .. invalid] : invalid;
    }

    public static bool IsPathRooted(string path) => RootLength(path) > 0;

    /// <summary>On Windows, <c>\a</c> and <c>C:a</c> have roots, but still depend on the current folder.</summary>
    public static bool IsPathFullyQualified(string path) =>
        RootLength(Throw.IfNull(path, "path")) > (!IsWindows ? 0 : HasDrive(path) ? 2 : 1);

    public static string GetPathRoot(string path) =>
        string.IsNullOrEmpty(path) ? null : path[..RootLength(path)].Replace('/', DirectorySeparatorChar);

    private static bool IsSeparator(char character) => character == '/' || character == DirectorySeparatorChar;

    private static bool HasDrive(ReadOnlySpan<char> path) =>
        IsWindows && path is [var letter, ':', ..] && char.IsAsciiLetter(letter);

    /// <summary>The length of <c>/</c>, <c>C:</c>, <c>C:\</c>, <c>\\server\share</c> or <c>\\?\C:\</c>.</summary>
    private static int RootLength(ReadOnlySpan<char> path)
    {
        if (HasDrive(path))
        {
            return path.Length > 2 && IsSeparator(path[2]) ? 3 : 2;
        }

        if (path.IsEmpty || !IsSeparator(path[0]))
        {
            return 0;
        }

        if (!IsWindows || path.Length < 2 || !IsSeparator(path[1]))
        {
            return 1;
        }

        bool isDevice = path is [_, _, '?' or '.', var next, ..] && IsSeparator(next);
        if (isDevice && !path[4..].StartsWith(@"UNC\"))
        {
            return Math.Min(NameEnd(path, 4) + 1, path.Length);
        }

        return NameEnd(path, NameEnd(path, isDevice ? 8 : 2) + 1);
    }

    private static int NameEnd(ReadOnlySpan<char> path, int start)
    {
        while (start < path.Length && !IsSeparator(path[start]))
        {
            start++;
        }

        return Math.Min(start, path.Length);
    }

    /// <summary>Gives a path the drive or the folder that it lacks.</summary>
    private static string Qualify(string path, string basePath) => RootLength(path) switch
    {
        0 => Join(basePath, path),
        _ when IsPathFullyQualified(path) => path,
        1 => Join(GetPathRoot(basePath), path[1..]),
        _ => Join(basePath.StartsWith(path[..2], NameComparison) ? basePath : path[..2] + @"\", path[2..]),
    };
}
