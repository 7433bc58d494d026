namespace System.Runtime.InteropServices;

/// <summary>What scripts are running on.</summary>
public static class RuntimeInformation
{
    public static string FrameworkDescription => "Claret";

    /// <summary>Only the system's name, since its version would tell about the machine.</summary>
    public static string OSDescription => OperatingSystem.Name();

    public static Architecture ProcessArchitecture => IsArm() ? Architecture.Arm64 : Architecture.X64;

    public static Architecture OSArchitecture => ProcessArchitecture;

    public static bool IsOSPlatform(OSPlatform osPlatform) => OperatingSystem.IsOSPlatform(osPlatform.ToString());

    private static extern bool IsArm();
}
