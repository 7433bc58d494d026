namespace System.Text.Json.Serialization;

/// <summary>What the serializer does with a property that matches no member.</summary>
public enum JsonUnmappedMemberHandling
{
    Skip,
    Disallow,
}
