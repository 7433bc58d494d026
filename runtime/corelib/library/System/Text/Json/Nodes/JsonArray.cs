using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace System.Text.Json.Nodes;

/// <summary>An array in a JSON tree.</summary>
public sealed class JsonArray : JsonNode, IList<JsonNode>
{
    internal readonly List<JsonNode> Items = [];

    public JsonArray(JsonNodeOptions? options = null) : base(options)
    {
    }

    public JsonArray(params JsonNode[] items) : base(null) => Array.ForEach(items, Add);

    public JsonArray(JsonNodeOptions options, params JsonNode[] items) : base(options) => Array.ForEach(items, Add);

    public int Count => Items.Count;

    bool ICollection<JsonNode>.IsReadOnly => false;

    public static JsonArray Create(JsonElement element, JsonNodeOptions? options = null)
    {
        if (element.ValueKind == JsonValueKind.Null)
        {
            return null;
        }

        var array = new JsonArray(options) { Items = { Capacity = element.GetArrayLength() } };
        foreach (JsonElement item in element.EnumerateArray())
        {
            array.Add(From(item, options));
        }

        return array;
    }

    public void Add(JsonNode item) => Insert(Count, item);

    public void Add<T>(T value) => Add(value as JsonNode ?? JsonSerializer.SerializeToNode(value));

    public void Insert(int index, JsonNode item) => Items.Insert(index, Replace(null, item));

    public void RemoveAt(int index)
    {
        Replace(Items[index], null);
        Items.RemoveAt(index);
    }

    public bool Remove(JsonNode item) => Items.Remove(item) && Replace(item, null) == null;

    public int RemoveAll(Func<JsonNode, bool> match) =>
        Items.RemoveAll(item => match(item) && Replace(item, null) == null);

    public void RemoveRange(int index, int count)
    {
        Items.GetRange(index, count).ForEach(item => Replace(item, null));
        Items.RemoveRange(index, count);
    }

    public void Clear() => RemoveRange(0, Count);

    public bool Contains(JsonNode item) => Items.Contains(item);

    public int IndexOf(JsonNode item) => Items.IndexOf(item);

    public IEnumerable<T> GetValues<T>() => Items.Select(item => item == null ? default : item.GetValue<T>());

    public IEnumerator<JsonNode> GetEnumerator() => Items.GetEnumerator();

    public override void WriteTo(Utf8JsonWriter writer, JsonSerializerOptions options = null)
    {
        writer.WriteStartArray();
        Items.ForEach(item => Write(writer, item, options));
        writer.WriteEndArray();
    }

    void ICollection<JsonNode>.CopyTo(JsonNode[] array, int index) => Items.CopyTo(array, index);

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
