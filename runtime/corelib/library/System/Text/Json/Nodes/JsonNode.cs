using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace System.Text.Json.Nodes;

/// <summary>A part of a JSON tree that can be changed. JSON's null is a null reference.</summary>
public abstract partial class JsonNode
{
    private readonly JsonNodeOptions? options;

    private protected JsonNode(JsonNodeOptions? options) => this.options = options;

    public JsonNodeOptions? Options => options ?? Parent?.Options;

    public JsonNode Parent { get; private set; }

    public JsonNode Root => Parent?.Root ?? this;

    public JsonNode this[int index]
    {
        get => AsArray().Items[index];
        set => AsArray().Items[index] = Replace(this[index], value);
    }

    public JsonNode this[string propertyName]
    {
        get => AsObject().TryGetPropertyValue(propertyName, out JsonNode value) ? value : null;
        set => AsObject().Members[propertyName] = Replace(this[propertyName], value);
    }

    public static JsonNode Parse(
        string json, JsonNodeOptions? nodeOptions = null, JsonDocumentOptions documentOptions = default) =>
        From(JsonElement.Parse(json, documentOptions), nodeOptions);

    public static JsonNode Parse(
        ReadOnlySpan<byte> utf8Json, JsonNodeOptions? nodeOptions = null,
        JsonDocumentOptions documentOptions = default) =>
        From(JsonElement.Parse(utf8Json, documentOptions), nodeOptions);

    public static JsonNode Parse(
        Stream utf8Json, JsonNodeOptions? nodeOptions = null, JsonDocumentOptions documentOptions = default) =>
        From(JsonDocument.Parse(utf8Json, documentOptions).RootElement, nodeOptions);

    public static JsonNode Parse(ref Utf8JsonReader reader, JsonNodeOptions? nodeOptions = null) =>
        From(reader.TakeValue(), nodeOptions);

    public static Task<JsonNode> ParseAsync(
        Stream utf8Json, JsonNodeOptions? nodeOptions = null, JsonDocumentOptions documentOptions = default,
        CancellationToken cancellationToken = default) =>
        Task.RunNow(() => Parse(utf8Json, nodeOptions, documentOptions), cancellationToken);

    public static bool DeepEquals(JsonNode node1, JsonNode node2) => (node1, node2) switch
    {
        (JsonArray left, JsonArray right) => left.Count == right.Count && left.Zip(right, DeepEquals).All(same => same),
        (JsonObject left, JsonObject right) => left.Count == right.Count
            && left.All(member => right.ContainsKey(member.Key) && DeepEquals(member.Value, right[member.Key])),
        (JsonValue left, JsonValue right) => left.ToJsonString() == right.ToJsonString()
            || (left.Element.TryGetNumber() is { } number && number == right.Element.TryGetNumber()),
        _ => node1 == node2,
    };

    public JsonArray AsArray() => As<JsonArray>();

    public JsonObject AsObject() => As<JsonObject>();

    public JsonValue AsValue() => As<JsonValue>();

    public T GetValue<T>() => AsValue().TryGetValue(out T value)
        ? value
        : throw new InvalidOperationException(
            $"A value of type '{GetValueKind()}' cannot be converted to a '{typeof(T)}'.");

    public JsonValueKind GetValueKind() =>
        this is JsonValue value ? value.Element.ValueKind
            : this is JsonArray ? JsonValueKind.Array
            : JsonValueKind.Object;

    public int GetElementIndex() => Parent.AsArray().IndexOf(this);

    public string GetPropertyName() => Parent.AsObject().First(member => member.Value == this).Key;

    public string GetPath() =>
        Parent == null
            ? "$"
            : Parent.GetPath() + (Parent is JsonArray ? $"[{GetElementIndex()}]" : "." + GetPropertyName());

    public JsonNode DeepClone() => From(JsonSerializer.SerializeToElement(this), Options);

    public void ReplaceWith<T>(T value)
    {
        JsonNode replacement = value as JsonNode ?? JsonSerializer.SerializeToNode(value);
        (Parent as JsonArray)?[GetElementIndex()] = replacement;
        (Parent as JsonObject)?[GetPropertyName()] = replacement;
    }

    public abstract void WriteTo(Utf8JsonWriter writer, JsonSerializerOptions options = null);

    public string ToJsonString(JsonSerializerOptions options = null) => JsonSerializer.Serialize(this, options);

    public override string ToString()
    {
        var writer = new Utf8JsonWriter(new JsonWriterOptions { Indented = true });
        WriteTo(writer);
        return GetValueKind() == JsonValueKind.String ? AsValue().Element.GetString() : writer.Captured();
    }

    internal static JsonNode From(JsonElement element, JsonNodeOptions? options = null) => element.ValueKind switch
    {
        JsonValueKind.Array => JsonArray.Create(element, options),
        JsonValueKind.Object => JsonObject.Create(element, options),
        _ => JsonValue.Create(element, options),
    };

    private protected static void Write(Utf8JsonWriter writer, JsonNode node, JsonSerializerOptions options)
    {
        if (node == null)
        {
            writer.WriteNullValue();
        }
        else
        {
            node.WriteTo(writer, options);
        }
    }

    /// <summary>Makes one node a child of this in place of another. Either may be null.</summary>
    private protected JsonNode Replace(JsonNode old, JsonNode added)
    {
        if (added != null && added != old && (added.Parent != null || added == Root))
        {
            Throw.InvalidOperation(
                added.Parent != null ? "The node already has a parent." : "A node cycle was detected.");
        }

        old?.Parent = null;
        added?.Parent = this;
        return added;
    }

    private T As<T>() where T : JsonNode =>
        this as T ?? throw new InvalidOperationException($"The node must be of type '{typeof(T).Name}'.");
}
