using System.IO;
using System.Text.Json.Nodes;
using System.Threading;
using System.Threading.Tasks;

namespace System.Text.Json;

/// <summary>Turns objects into JSON and back, by reflection.</summary>
public static partial class JsonSerializer
{
    public static string Serialize<TValue>(TValue value, JsonSerializerOptions options = null) =>
        Serialize(value, typeof(TValue), options);

    public static string Serialize(object value, Type inputType, JsonSerializerOptions options = null) =>
        Utf8JsonWriter.Capture(options?.Layout ?? default, writer => Serialize(writer, value, inputType, options));

    public static void Serialize<TValue>(Utf8JsonWriter writer, TValue value, JsonSerializerOptions options = null) =>
        Serialize(writer, value, typeof(TValue), options);

    public static void Serialize(
        Utf8JsonWriter writer, object value, Type inputType, JsonSerializerOptions options = null)
    {
        options ??= JsonSerializerOptions.Default;
        options.GetConverter(inputType).WriteValue(Throw.IfNull(writer, "writer"), value, options);
        if (writer.CurrentDepth == 0)
        {
            writer.Flush();
        }
    }

    public static void Serialize<TValue>(Stream utf8Json, TValue value, JsonSerializerOptions options = null) =>
        Throw.IfNull(utf8Json, "utf8Json").Write(SerializeToUtf8Bytes(value, options));

    public static Task SerializeAsync<TValue>(
        Stream utf8Json, TValue value, JsonSerializerOptions options =
            null, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => Serialize(utf8Json, value, options), cancellationToken);

    public static byte[] SerializeToUtf8Bytes<TValue>(TValue value, JsonSerializerOptions options = null) =>
        Encoding.UTF8.GetBytes(Serialize(value, options));

    public static JsonDocument SerializeToDocument<TValue>(TValue value, JsonSerializerOptions options = null) =>
        JsonDocument.Parse(Serialize(value, options), options?.Syntax ?? default);

    public static JsonElement SerializeToElement<TValue>(TValue value, JsonSerializerOptions options = null) =>
        SerializeToDocument(value, options).RootElement;

    public static JsonNode SerializeToNode<TValue>(TValue value, JsonSerializerOptions options = null) =>
        JsonNode.From(SerializeToElement(value, options));

    public static object Deserialize(this JsonElement element, Type returnType, JsonSerializerOptions options = null)
    {
        options ??= JsonSerializerOptions.Default;
        return options.GetConverter(returnType).ReadValue(element, returnType, options);
    }

    public static TValue Deserialize<TValue>(this JsonElement element, JsonSerializerOptions options = null) =>
        (TValue)element.Deserialize(typeof(TValue), options);

    public static ValueTask<TValue> DeserializeAsync<TValue>(
        Stream utf8Json, JsonSerializerOptions options = null, CancellationToken cancellationToken = default) =>
        new(Task.RunNow(() => Deserialize<TValue>(utf8Json, options), cancellationToken));
}
