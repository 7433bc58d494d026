namespace System.CodeDom.Compiler;

/// <summary>Marks what a tool wrote.</summary>
[AttributeUsage(AttributeTargets.All, Inherited = false)]
public sealed class GeneratedCodeAttribute(string tool, string version) : Attribute
{
    public string Tool { get; } = tool;

    public string Version { get; } = version;
}
