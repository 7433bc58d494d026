using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace System.Text.Json.Nodes;

/// <summary>An object in a JSON tree. Its members keep their order.</summary>
public sealed class JsonObject : JsonNode, IDictionary<string, JsonNode>
{
    internal readonly OrderedDictionary<string, JsonNode> Members;

    public JsonObject(JsonNodeOptions? options = null) : base(options) =>
        Members = new(options?.PropertyNameCaseInsensitive == true ? StringComparer.OrdinalIgnoreCase : null);

    public JsonObject(IEnumerable<KeyValuePair<string, JsonNode>> properties, JsonNodeOptions? options = null)
        : this(options) => properties.ToList().ForEach(Add);

    public int Count => Members.Count;

    ICollection<string> IDictionary<string, JsonNode>.Keys => Members.Keys;

    ICollection<JsonNode> IDictionary<string, JsonNode>.Values => Members.Values;

    bool ICollection<KeyValuePair<string, JsonNode>>.IsReadOnly => false;

    public static JsonObject Create(JsonElement element, JsonNodeOptions? options = null)
    {
        if (element.ValueKind == JsonValueKind.Null)
        {
            return null;
        }

        var node = new JsonObject(options);
        foreach (JsonProperty property in element.EnumerateObject())
        {
            node.Add(property.Name, From(property.Value, options));
        }

        return node;
    }

    public void Add(string propertyName, JsonNode value) => Insert(Count, propertyName, value);

    public void Insert(int index, string propertyName, JsonNode value) => Members.Insert(
        index, propertyName, ContainsKey(propertyName) ? throw Keyed.Duplicate(propertyName) : Replace(null, value));

    public bool TryAdd(string propertyName, JsonNode value) =>
        !ContainsKey(propertyName) && Members.TryAdd(propertyName, Replace(null, value));

    public int IndexOf(string propertyName) => Members.IndexOf(propertyName);

    public KeyValuePair<string, JsonNode> GetAt(int index) => Members.GetAt(index);

    public void SetAt(int index, JsonNode value) => this[GetAt(index).Key] = value;

    public void RemoveAt(int index) => Remove(GetAt(index).Key);

    public void Add(KeyValuePair<string, JsonNode> property) => Add(property.Key, property.Value);

    public bool Remove(string propertyName) =>
        Members.Remove(propertyName, out JsonNode old) && Replace(old, null) == null;

    public void Clear()
    {
        Members.Values.ToList().ForEach(value => Replace(value, null));
        Members.Clear();
    }

    public bool ContainsKey(string propertyName) => Members.ContainsKey(propertyName);

    public bool TryGetPropertyValue(string propertyName, out JsonNode jsonNode) =>
        Members.TryGetValue(propertyName, out jsonNode);

    public IEnumerator<KeyValuePair<string, JsonNode>> GetEnumerator() => Members.GetEnumerator();

    public override void WriteTo(Utf8JsonWriter writer, JsonSerializerOptions options = null)
    {
        writer.WriteStartObject();
        foreach (var (name, value) in Members)
        {
            writer.WritePropertyName(name);
            Write(writer, value, options);
        }

        writer.WriteEndObject();
    }

    bool IDictionary<string, JsonNode>.TryGetValue(string key, out JsonNode value) =>
        Members.TryGetValue(key, out value);

    bool ICollection<KeyValuePair<string, JsonNode>>.Contains(KeyValuePair<string, JsonNode> item) =>
        Members.Contains(item);

    bool ICollection<KeyValuePair<string, JsonNode>>.Remove(KeyValuePair<string, JsonNode> item) =>
        Members.Contains(item) && Remove(item.Key);

    void ICollection<KeyValuePair<string, JsonNode>>.CopyTo(KeyValuePair<string, JsonNode>[] array, int index) =>
        Members.CopyTo(array, index);

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
