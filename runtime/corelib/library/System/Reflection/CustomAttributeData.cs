namespace System.Reflection;

/// <summary>An attribute that has not been made, so that none of its code has run.</summary>
public sealed class CustomAttributeData
{
    internal CustomAttributeData(Type attributeType) => AttributeType = attributeType;

    public Type AttributeType { get; }
}
