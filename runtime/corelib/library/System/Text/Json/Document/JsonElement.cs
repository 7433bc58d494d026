using System.Collections.Generic;
using System.Globalization;

namespace System.Text.Json;

/// <summary>A value in a <see cref="JsonDocument"/>.</summary>
public readonly partial struct JsonElement
{
    internal readonly JsonDocument Document;
    internal readonly int Index;

    internal JsonElement(JsonDocument document, int index) => (Document, Index) = (document, index);

    public JsonValueKind ValueKind => Document?.Tokens[Index].Type switch
    {
        JsonTokenType.StartObject => JsonValueKind.Object,
        JsonTokenType.StartArray => JsonValueKind.Array,
        JsonTokenType.String or JsonTokenType.PropertyName => JsonValueKind.String,
        JsonTokenType.Number => JsonValueKind.Number,
        JsonTokenType.True => JsonValueKind.True,
        JsonTokenType.False => JsonValueKind.False,
        JsonTokenType.Null => JsonValueKind.Null,
        _ => JsonValueKind.Undefined,
    };

    internal JsonToken Token => (Document ?? throw new InvalidOperationException()).Tokens[Index];

    internal ReadOnlySpan<char> Characters => Of(JsonValueKind.String).StringAt(Index);

    internal ReadOnlySpan<char> Digits => Of(JsonValueKind.Number).RawAt(Index);

    private static CultureInfo Invariant => CultureInfo.InvariantCulture;

    // Only the forms of ISO 8601 count as dates.
    private string Timestamp => GetString() is [_, _, _, _, '-', _, _, '-', _, _, .. "" or ['T', ..]] text ? text : "";

    public JsonElement this[int index]
    {
        get
        {
            int count = GetArrayLength(), at = Index + 1;
            if ((uint)index >= (uint)count)
            {
                throw new IndexOutOfRangeException();
            }

            for (bool isFlat = Token.Next - Index - 2 == count; !isFlat && index > 0; index--)
            {
                at = Document.Tokens[at].Next;
            }

            return new JsonElement(Document, at + index);
        }
    }

    public static JsonElement Parse(string json, JsonDocumentOptions options = default) =>
        JsonDocument.Parse(json, options).RootElement;

    public static JsonElement Parse(ReadOnlySpan<char> json, JsonDocumentOptions options = default) =>
        Parse(json.ToString(), options);

    public static JsonElement Parse(ReadOnlySpan<byte> utf8Json, JsonDocumentOptions options = default) =>
        Parse(Encoding.UTF8.GetString(utf8Json), options);

    public static bool DeepEquals(JsonElement element1, JsonElement element2) =>
        Nodes.JsonNode.DeepEquals(Nodes.JsonNode.From(element1), Nodes.JsonNode.From(element2));

    public static JsonElement ParseValue(ref Utf8JsonReader reader) => reader.TakeValue();

    public int GetArrayLength() => Of(JsonValueKind.Array).Tokens[Index].Count;

    public int GetPropertyCount() => Of(JsonValueKind.Object).Tokens[Index].Count;

    public ArrayEnumerator EnumerateArray() => new(this, GetArrayLength());

    public ObjectEnumerator EnumerateObject() => new(this, GetPropertyCount());

    public JsonElement GetProperty(ReadOnlySpan<char> propertyName) =>
        TryGetProperty(propertyName, out JsonElement value) ? value : throw new KeyNotFoundException();

    public JsonElement GetProperty(string propertyName) =>
        GetProperty(Throw.IfNull(propertyName, "propertyName").AsSpan());

    public JsonElement GetProperty(ReadOnlySpan<byte> utf8PropertyName) =>
        GetProperty(Encoding.UTF8.GetString(utf8PropertyName));

    public bool TryGetProperty(ReadOnlySpan<byte> utf8PropertyName, out JsonElement value) =>
        TryGetProperty(Encoding.UTF8.GetString(utf8PropertyName), out value);

    /// <summary>Finds the last property with a name.</summary>
    public bool TryGetProperty(ReadOnlySpan<char> propertyName, out JsonElement value)
    {
        value = default;
        foreach (JsonProperty property in EnumerateObject())
        {
            value = property.NameEquals(propertyName) ? property.Value : value;
        }

        return value.Document != null;
    }

    public bool GetBoolean() => ValueKind != JsonValueKind.False && Of(JsonValueKind.True) != null;

    public string GetString() => ValueKind == JsonValueKind.Null ? null : Characters.ToString();

    public byte[] GetBytesFromBase64() => Convert.FromBase64String(GetString());

    public bool ValueEquals(ReadOnlySpan<char> text) => Characters.SequenceEqual(text);

    public bool ValueEquals(ReadOnlySpan<byte> utf8Text) => ValueEquals(Encoding.UTF8.GetString(utf8Text));

    public string GetRawText() => (Document ?? throw new InvalidOperationException()).RawAt(Index).ToString();

    public JsonElement Clone() => this;

    public void WriteTo(Utf8JsonWriter writer)
    {
        for (int at = Index, end = Token.Next; at < end; at++)
        {
            writer.WriteToken(Document, at);
        }
    }

    public override string ToString() => ValueKind switch
    {
        JsonValueKind.Undefined or JsonValueKind.Null => "",
        JsonValueKind.True or JsonValueKind.False => GetBoolean().ToString(),
        JsonValueKind.String => GetString(),
        _ => GetRawText(),
    };

    internal decimal? TryGetNumber() =>
        ValueKind == JsonValueKind.Number && TryGetDecimal(out decimal value) ? value : null;

    private JsonDocument Of(JsonValueKind kind) =>
        ValueKind == kind ? Document : throw new JsonKindException(kind, ValueKind);
}
