namespace System.Text.Json.Serialization;

/// <summary>What the serializer does with an object that it meets again.</summary>
public sealed class ReferenceHandler
{
    private ReferenceHandler()
    {
    }

    /// <summary>Writes null for an object inside itself.</summary>
    public static ReferenceHandler IgnoreCycles { get; } = new();
}
