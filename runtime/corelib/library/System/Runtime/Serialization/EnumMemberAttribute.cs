namespace System.Runtime.Serialization;

/// <summary>Names a member of an enum for the serializers that scripts bring.</summary>
[AttributeUsage(AttributeTargets.Field, Inherited = false)]
public sealed class EnumMemberAttribute : Attribute
{
    public string Value { get; set; }
}
