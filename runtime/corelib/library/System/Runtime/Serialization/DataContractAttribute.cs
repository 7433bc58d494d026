namespace System.Runtime.Serialization;

/// <summary>Marks a type for the serializers that scripts bring.</summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Enum, Inherited = false)]
public sealed class DataContractAttribute : Attribute
{
    public string Name { get; set; }

    public string Namespace { get; set; }

    public bool IsReference { get; set; }
}
