namespace System.Runtime.InteropServices;

/// <summary>Where .NET looks for a native library. In Claret the host decides that.</summary>
[Flags]
public enum DllImportSearchPath
{
    LegacyBehavior = 0,
    AssemblyDirectory = 2,
    UseDllDirectoryForDependencies = 256,
    ApplicationDirectory = 512,
    UserDirectories = 1024,
    System32 = 2048,
    SafeDirectories = 4096,
}
