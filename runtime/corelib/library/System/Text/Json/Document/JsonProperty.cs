namespace System.Text.Json;

/// <summary>A member of a JSON object.</summary>
public readonly struct JsonProperty
{
    internal JsonProperty(JsonDocument document, int valueIndex) => Value = new JsonElement(document, valueIndex);

    public JsonElement Value { get; }

    public string Name => Key.GetString();

    internal JsonElement Key => new(Value.Document, Value.Index - 1);

    internal ReadOnlySpan<char> Characters => Value.Document.StringAt(Value.Index - 1);

    public bool NameEquals(ReadOnlySpan<char> text) => Characters.SequenceEqual(text);

    public bool NameEquals(ReadOnlySpan<byte> utf8Text) => Key.ValueEquals(utf8Text);

    public void WriteTo(Utf8JsonWriter writer)
    {
        Key.WriteTo(writer);
        Value.WriteTo(writer);
    }

    public override string ToString() => Value.Document?.Text[Key.Token.Start..Value.Token.End] ?? "";
}
