namespace System;

/// <summary>Tells which operating system the runtime was built for.</summary>
public static class OperatingSystem
{
    public static bool IsLinux() => IsOSPlatform("linux");

    public static bool IsMacOS() => IsOSPlatform("macos");

    public static bool IsWindows() => IsOSPlatform("windows");

    public static bool IsOSPlatform(string platform) =>
        Name().Equals(
            Throw.IfNull(platform, "platform") == "OSX" ? "macos" : platform, StringComparison.OrdinalIgnoreCase);

    private static extern string Name();
}
