using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace System.Text.Json.Nodes;

/// <summary>An array in a JSON tree.</summary>
public sealed class JsonArray : JsonNode, IList<JsonNode>
{
    internal readonly List<JsonNode> Items = [];

    public JsonArray(params JsonNode[] items) => Array.ForEach(items, Add);

    public int Count => Items.Count;

    bool ICollection<JsonNode>.IsReadOnly => false;

    public void Add(JsonNode item) => Insert(Count, item);

    public void Add<T>(T value) => Add(value as JsonNode ?? JsonSerializer.SerializeToNode(value));

    public void Insert(int index, JsonNode item) => Items.Insert(index, Replace(null, item));

    public void RemoveAt(int index)
    {
        Replace(Items[index], null);
        Items.RemoveAt(index);
    }

    public bool Remove(JsonNode item) => Items.Remove(item) && Replace(item, null) == null;

    public void Clear()
    {
        Items.ForEach(item => Replace(item, null));
        Items.Clear();
    }

    public bool Contains(JsonNode item) => Items.Contains(item);

    public int IndexOf(JsonNode item) => Items.IndexOf(item);

    public IEnumerable<T> GetValues<T>() => Items.Select(item => item == null ? default : item.GetValue<T>());

    public IEnumerator<JsonNode> GetEnumerator() => Items.GetEnumerator();

    public override void WriteTo(Utf8JsonWriter writer, JsonSerializerOptions options = null) =>
        JsonSerializer.Serialize(writer, Items, options);

    void ICollection<JsonNode>.CopyTo(JsonNode[] array, int index) => Items.CopyTo(array, index);

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
