namespace System.Text.Json.Serialization;

/// <summary>A converter of the library's own, which reads from an element and not from tokens.</summary>
internal sealed class ElementConverter<T>(
    Func<JsonElement, JsonSerializerOptions, T> read, Action<Utf8JsonWriter, T, JsonSerializerOptions> write)
    : JsonConverter<T>
{
    public override T Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
        read(reader.TakeValue(), options);

    public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
        write(writer, value, options);

    internal override object ReadCore(JsonElement element, Type type, JsonSerializerOptions options) =>
        read(element, options);
}
