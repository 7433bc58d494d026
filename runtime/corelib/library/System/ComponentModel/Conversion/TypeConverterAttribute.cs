namespace System.ComponentModel;

/// <summary>Names the <see cref="TypeConverter"/> of a type or member.</summary>
[AttributeUsage(AttributeTargets.All)]
public sealed class TypeConverterAttribute : Attribute
{
    private readonly Type type;

    public TypeConverterAttribute(string typeName) => ConverterTypeName = typeName;

    public TypeConverterAttribute(Type type) : this(type.AssemblyQualifiedName) => this.type = type;

    public string ConverterTypeName { get; }

    internal Type ConverterType => type ?? Type.GetType(ConverterTypeName);
}
