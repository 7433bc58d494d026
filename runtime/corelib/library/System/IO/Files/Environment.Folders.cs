using System.IO;

namespace System;

// What the environment says about folders and paths.
public static partial class Environment
{
    public enum SpecialFolder
    {
        Desktop = 0,
        Personal = 5,
        MyDocuments = Personal,
        DesktopDirectory = 16,
        ApplicationData = 26,
        LocalApplicationData = 28,
        CommonApplicationData = 35,
        Windows = 36,
        System = 37,
        ProgramFiles = 38,
        UserProfile = 40,
        ProgramFilesX86 = 42,
    }

    public static string CurrentDirectory
    {
        get => Directory.GetCurrentDirectory();
        set => Directory.SetCurrentDirectory(value);
    }

    /// <summary>Empty for a folder that the system does not have.</summary>
    public static string GetFolderPath(SpecialFolder folder) => folder switch
    {
        SpecialFolder.UserProfile => InHome(""),
        SpecialFolder.Desktop or SpecialFolder.DesktopDirectory => InHome("Desktop"),
        SpecialFolder.Personal => InHome("Documents"),
        _ when OperatingSystem.IsWindows() => WindowsFolder(folder) ?? "",
        SpecialFolder.ApplicationData => GetEnvironmentVariable("XDG_CONFIG_HOME") ?? InHome(".config"),
        SpecialFolder.LocalApplicationData => GetEnvironmentVariable("XDG_DATA_HOME") ?? InHome(".local/share"),
        SpecialFolder.CommonApplicationData => "/usr/share",
        _ => "",
    };

    /// <summary>Replaces each <c>%NAME%</c> that names a variable.</summary>
    public static string ExpandEnvironmentVariables(string name)
    {
        string[] parts = Throw.IfNull(name, "name").Split('%');
        var expanded = new Text.StringBuilder(parts[0]);
        for (int i = 1; i < parts.Length; i++)
        {
            string value = i + 1 < parts.Length && parts[i] != "" ? GetEnvironmentVariable(parts[i]) : null;
            expanded.Append(value == null ? "%" + parts[i] : value + parts[++i]);
        }

        return expanded.ToString();
    }

    private static string InHome(string path) =>
        Path.Join(GetEnvironmentVariable(OperatingSystem.IsWindows() ? "USERPROFILE" : "HOME") ?? "/", path);

    private static string WindowsFolder(SpecialFolder folder) => folder switch
    {
        SpecialFolder.ApplicationData => GetEnvironmentVariable("APPDATA"),
        SpecialFolder.LocalApplicationData => GetEnvironmentVariable("LOCALAPPDATA"),
        SpecialFolder.CommonApplicationData => GetEnvironmentVariable("ProgramData"),
        SpecialFolder.Windows => GetEnvironmentVariable("SystemRoot"),
        SpecialFolder.System => Path.Join(GetEnvironmentVariable("SystemRoot"), "system32"),
        SpecialFolder.ProgramFiles => GetEnvironmentVariable("ProgramFiles"),
        SpecialFolder.ProgramFilesX86 => GetEnvironmentVariable("ProgramFiles(x86)"),
        _ => null,
    };
}
