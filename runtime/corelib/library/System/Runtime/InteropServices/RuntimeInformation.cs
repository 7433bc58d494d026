namespace System.Runtime.InteropServices;

/// <summary>What scripts are running on.</summary>
public static class RuntimeInformation
{
    public static string FrameworkDescription => "Claret";

    public static bool IsOSPlatform(OSPlatform osPlatform) => OperatingSystem.IsOSPlatform(osPlatform.ToString());
}
