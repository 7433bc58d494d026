using System.Reflection;

namespace System;

/// <summary>The runtime that a script runs in, as the home of its assemblies.</summary>
public sealed partial class AppDomain
{
    private AppDomain()
    {
    }

    public static AppDomain CurrentDomain { get; } = new AppDomain();

    public string FriendlyName => Assembly.GetEntryAssembly()?.GetName().Name ?? "";

    public string BaseDirectory => AppContext.BaseDirectory;

    public Assembly[] GetAssemblies() => Assembly.AllLoaded();
}
