namespace System.Diagnostics;

/// <summary>
/// Refuses to start a program, as .NET does in a browser. It is here so that a library with one such call compiles.
/// </summary>
public sealed class Process : IDisposable
{
    public ProcessStartInfo StartInfo { get; set; } = new();

    public int ExitCode => throw NotStarted();

    public static Process Start(string fileName, string arguments = null) => throw Refusal();

    public static Process Start(ProcessStartInfo startInfo) => throw Refusal();

    public bool Start() => throw Refusal();

    public void WaitForExit() => throw NotStarted();

    public void Dispose()
    {
    }

    private static PlatformNotSupportedException Refusal() => new("A script cannot start a process.");

    private static InvalidOperationException NotStarted() => new("No process is associated with this object.");
}
