namespace System.Reflection;

/// <summary>The name of an assembly.</summary>
public sealed class AssemblyName
{
    private const string VersionKey = "Version=";

    public AssemblyName(string assemblyName)
    {
        FullName = Throw.IfNull(assemblyName, "assemblyName");
        string[] parts = assemblyName.Split(',', StringSplitOptions.TrimEntries);
        Name = parts[0];
        string version = Array.Find(parts, part => part.StartsWith(VersionKey, StringComparison.Ordinal));
        Version = version == null ? null : Version.Parse(version.Substring(VersionKey.Length));
    }

    public string FullName { get; }

    public string Name { get; set; }

    public Version Version { get; set; }

    public override string ToString() => FullName;
}
