namespace System.Diagnostics;

/// <summary>No debugger can attach to a script, so this acts as .NET's does without one.</summary>
public static class Debugger
{
    public static bool IsAttached => false;

    public static bool Launch() => false;

    public static bool IsLogging() => false;

    public static void Break()
    {
    }

    public static void Log(int level, string category, string message)
    {
    }
}
