using System.Collections.Concurrent;

namespace System;

/// <summary>Named settings that the scripts of a runtime share. None is set to begin with.</summary>
public static class AppContext
{
    private static readonly ConcurrentDictionary<string, object> Settings = new();

    /// <summary>Scripts have no folder of their own, so this is the one that relative paths start at.</summary>
    public static string BaseDirectory => Environment.CurrentDirectory.TrimEnd('/') + "/";

    public static object GetData(string name) => Settings.TryGetValue(name, out object data) ? data : null;

    public static void SetData(string name, object data) => Settings[name] = data;

    public static void SetSwitch(string switchName, bool isEnabled) => SetData(switchName, isEnabled);

    public static bool TryGetSwitch(string switchName, out bool isEnabled) =>
        bool.TryParse(GetData(switchName)?.ToString(), out isEnabled);
}
