namespace System.Text.Json.Nodes;

/// <summary>A leaf of a JSON tree: a parsed scalar, or any object that can be serialized.</summary>
public sealed class JsonValue : JsonNode
{
    private readonly object content;

    private JsonValue(object content) => this.content = content;

    internal JsonElement Element => content as JsonElement? ?? JsonSerializer.SerializeToElement(content);

    public static JsonValue Create<T>(T value) => value == null ? null : new JsonValue(value);

    public bool TryGetValue<T>(out T value)
    {
        try
        {
            value = content is T same ? same : Element.Deserialize<T>();
            return true;
        }
        catch (JsonException)
        {
            value = default;
            return false;
        }
    }

    public override void WriteTo(Utf8JsonWriter writer, JsonSerializerOptions options = null) =>
        JsonSerializer.Serialize(writer, content, options);
}
