namespace System.Diagnostics;

/// <summary>
/// Tells how much memory this process has. It refuses to start a program, as .NET does in a browser.
/// </summary>
public sealed class Process : IDisposable
{
    private bool isCurrent;

    public ProcessStartInfo StartInfo { get; set; } = new();

    public int ExitCode => throw NotStarted();

    public long WorkingSet64 => isCurrent ? Environment.WorkingSet : throw NotStarted();

    public static Process GetCurrentProcess() => new() { isCurrent = true };

    public static Process Start(string fileName, string arguments = null) => throw Refusal();

    public static Process Start(ProcessStartInfo startInfo) => throw Refusal();

    public bool Start() => throw Refusal();

    public void WaitForExit() => throw NotStarted();

    /// <summary>Nothing is remembered, so there is nothing to forget.</summary>
    public void Refresh()
    {
    }

    public void Dispose()
    {
    }

    private static PlatformNotSupportedException Refusal() => new("A script cannot start a process.");

    private static InvalidOperationException NotStarted() => new("No process is associated with this object.");
}
