using System.Collections.Generic;
using System.Diagnostics;

namespace System;

/// <summary>The process that the runtime is in. What tells about the machine needs the host's grant.</summary>
public static partial class Environment
{
    private const int AbortedStatus = 134;

    private static readonly Dictionary<string, string> Overrides = new Dictionary<string, string>();

    public static string NewLine => "\n";

    public static bool Is64BitProcess => true;

    public static bool Is64BitOperatingSystem => true;

    /// <summary>The version of .NET whose behaviour Claret follows.</summary>
    public static Version Version => new Version(10, 0, 0);

    public static int CurrentManagedThreadId => ThreadId();

    public static int ProcessorCount => field > 0 ? field : field = Processors();

    public static long WorkingSet => ResidentBytes();

    public static string StackTrace => Runtime.CompilerServices.RuntimeHelpers.CurrentTrace();

    public static string UserName => GetEnvironmentVariable(OperatingSystem.IsWindows() ? "USERNAME" : "USER") ?? "";

    public static string CommandLine => string.Join(' ', GetCommandLineArgs());

    public static bool UserInteractive => true;

    /// <summary>The script's exit status, unless <c>Main</c> returns one later or <c>Exit</c> gives one.</summary>
    public static int ExitCode
    {
        get => ExitStatus.Code;
        set => ExitStatus.Code = value;
    }

    public static bool HasShutdownStarted => false;

    public static int TickCount => (int)TickCount64;

    public static long TickCount64 => Clock.Nanoseconds() / 1_000_000;

    public static string GetEnvironmentVariable(string variable)
    {
        lock (Overrides)
        {
            return Overrides.TryGetValue(Throw.IfNull(variable, "variable"), out string value)
                ? value
                : Variable(variable);
        }
    }

    public static string GetEnvironmentVariable(string variable, EnvironmentVariableTarget target) =>
        target == EnvironmentVariableTarget.Process ? GetEnvironmentVariable(variable) : null;

    /// <summary>Sets a variable for this runtime's scripts. The process's own environment does not change.</summary>
    public static void SetEnvironmentVariable(string variable, string value)
    {
        ArgumentException.ThrowIfNullOrEmpty(variable, "variable");
        lock (Overrides)
        {
            Overrides[variable] = value;
        }
    }

    /// <summary>Writes a message to the error stream, and stops the script as an aborted process would.</summary>
    public static void FailFast(string message, Exception exception = null)
    {
        Console.Error.WriteLine("Process terminated. " + message + (exception == null ? "" : "\n" + exception));
        Exit(AbortedStatus);
    }

    public static extern string[] GetCommandLineArgs();

    /// <summary>Stops the script, and gives the host the code. The process goes on.</summary>
    public static extern void Exit(int exitCode);

    private static extern string Variable(string name);

    private static extern int ThreadId();

    private static extern int Processors();

    private static extern long ResidentBytes();
}
