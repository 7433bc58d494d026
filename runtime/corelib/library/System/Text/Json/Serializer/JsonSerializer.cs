using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace System.Text.Json;

/// <summary>Turns objects into JSON and back, by reflection.</summary>
public static partial class JsonSerializer
{
    public static string Serialize<TValue>(TValue value, JsonSerializerOptions options = null) =>
        Serialize(value, typeof(TValue), options);

    public static string Serialize(object value, Type inputType, JsonSerializerOptions options = null)
    {
        var writer = new Utf8JsonWriter(options?.Layout ?? default);
        Serialize(writer, value, inputType, options);
        return writer.Captured();
    }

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

    public static ValueTask<object> DeserializeAsync(
        Stream utf8Json, Type returnType, JsonSerializerOptions options = null,
        CancellationToken cancellationToken = default) =>
        new(Task.RunNow(() => Deserialize(utf8Json, returnType, options), cancellationToken));

    public static async IAsyncEnumerable<TValue> DeserializeAsyncEnumerable<TValue>(
        Stream utf8Json, JsonSerializerOptions options = null,
        [EnumeratorCancellation] CancellationToken cancellationToken = default)
    {
        foreach (TValue item in await DeserializeAsync<List<TValue>>(utf8Json, options, cancellationToken) ?? [])
        {
            yield return item;
        }
    }
}
