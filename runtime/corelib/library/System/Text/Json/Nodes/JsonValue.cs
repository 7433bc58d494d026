namespace System.Text.Json.Nodes;

/// <summary>A leaf of a JSON tree: a parsed scalar, or any object that can be serialized.</summary>
public sealed class JsonValue : JsonNode
{
    private readonly JsonElement parsed;
    private readonly object content;

    private JsonValue(JsonElement parsed, object content, JsonNodeOptions? options) : base(options) =>
        (this.parsed, this.content) = (parsed, content);

    internal JsonElement Element => content == null ? parsed : JsonSerializer.SerializeToElement(content);

    public static JsonValue Create<T>(T value, JsonNodeOptions? options = null) => value switch
    {
        null or JsonElement { ValueKind: JsonValueKind.Null } => null,
        JsonElement element => new JsonValue(element, null, options),
        _ => new JsonValue(default, value, options),
    };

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

    public override void WriteTo(Utf8JsonWriter writer, JsonSerializerOptions options = null)
    {
        if (content == null)
        {
            parsed.WriteTo(writer);
        }
        else
        {
            JsonSerializer.Serialize(writer, content, options);
        }
    }
}
