using System.Reflection;

namespace System;

/// <summary>The runtime that a script runs in, as the home of its assemblies.</summary>
public sealed partial class AppDomain
{
    private AppDomain()
    {
    }

    public static AppDomain CurrentDomain { get; } = new AppDomain();

    /// <summary>Never raised: what a script does not catch goes to the host.</summary>
    public event UnhandledExceptionEventHandler UnhandledException;

    /// <summary>Never raised: the process is the host's.</summary>
    public event EventHandler ProcessExit;

    public string FriendlyName => Assembly.GetEntryAssembly()?.GetName().Name ?? "";

    public string BaseDirectory => AppContext.BaseDirectory;

    public Assembly[] GetAssemblies() => Assembly.AllLoaded();
}
