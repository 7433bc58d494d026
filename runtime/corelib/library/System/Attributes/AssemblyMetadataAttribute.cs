namespace System.Reflection;

/// <summary>A named fact about an assembly.</summary>
[AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true, Inherited = false)]
public sealed class AssemblyMetadataAttribute(string key, string value) : Attribute
{
    public string Key => key;

    public string Value => value;
}
