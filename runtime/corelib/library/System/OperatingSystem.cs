namespace System;

/// <summary>Tells which operating system the runtime was built for.</summary>
public static class OperatingSystem
{
    public static bool IsLinux() => IsOSPlatform("linux");

    public static bool IsMacOS() => IsOSPlatform("macos");

    public static bool IsAndroid() => IsOSPlatform("android");

    public static bool IsIOS() => IsOSPlatform("ios");

    public static bool IsFreeBSD() => IsOSPlatform("freebsd");

    public static bool IsBrowser() => IsOSPlatform("browser");

    public static bool IsWindows() => IsOSPlatform("windows");

    public static bool IsOSPlatform(string platform) =>
        Name().Equals(
            Throw.IfNull(platform, "platform") == "OSX" ? "macos" : platform, StringComparison.OrdinalIgnoreCase);

    internal static extern string Name();
}
