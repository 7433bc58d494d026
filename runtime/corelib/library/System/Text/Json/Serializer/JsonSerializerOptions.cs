using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Text.Json.Serialization;

namespace System.Text.Json;

/// <summary>The presets of <see cref="JsonSerializerOptions"/>.</summary>
public enum JsonSerializerDefaults
{
    General,
    Web,
}

/// <summary>
/// How objects become JSON, and back. Set it up before its first use, since it remembers each type's converter.
/// </summary>
public sealed partial class JsonSerializerOptions
{
    private readonly ConcurrentDictionary<Type, JsonConverter> known = new();
    private Settings settings;

    public JsonSerializerOptions()
    {
    }

    public JsonSerializerOptions(JsonSerializerDefaults defaults)
    {
        if (defaults == JsonSerializerDefaults.Web)
        {
            (PropertyNamingPolicy, PropertyNameCaseInsensitive) = (JsonNamingPolicy.CamelCase, true);
            NumberHandling = JsonNumberHandling.AllowReadingFromString;
        }
    }

    public JsonSerializerOptions(JsonSerializerOptions options) =>
        (settings, Converters) = (Throw.IfNull(options, "options").settings, [.. options.Converters]);

    public static JsonSerializerOptions Default { get; } = new() { IsReadOnly = true };

    public static JsonSerializerOptions Web { get; } = new(JsonSerializerDefaults.Web) { IsReadOnly = true };

    public IList<JsonConverter> Converters { get; } = [];

    public bool IsReadOnly { get; private set; }

    internal JsonWriterOptions Layout => settings.Layout;

    internal JsonDocumentOptions Syntax => settings.Syntax;

    internal Nodes.JsonNodeOptions? NodeOptions =>
        PropertyNameCaseInsensitive ? new Nodes.JsonNodeOptions { PropertyNameCaseInsensitive = true } : null;

    private ref Settings Unlocked
    {
        get
        {
            if (IsReadOnly)
            {
                Throw.InvalidOperation(
                    "This JsonSerializerOptions instance is read-only or has already been used in serialization or "
                    + "deserialization.");
            }

            return ref settings;
        }
    }

    public void MakeReadOnly(bool populateMissingResolver = false) => IsReadOnly = true;

    public JsonConverter GetConverter(Type typeToConvert)
    {
        IsReadOnly = true;
        return known.GetOrAdd(typeToConvert, ConverterChoice.For, this);
    }

    private struct Settings
    {
        public JsonWriterOptions Layout;
        public JsonDocumentOptions Syntax;
        public JsonNamingPolicy PropertyNamingPolicy;
        public JsonNamingPolicy DictionaryKeyPolicy;
        public ReferenceHandler ReferenceHandler;
        public bool PropertyNameCaseInsensitive;
        public bool IncludeFields;
        public bool IgnoreReadOnlyProperties;
        public bool IgnoreReadOnlyFields;
        public bool RespectRequiredConstructorParameters;
        public JsonIgnoreCondition DefaultIgnoreCondition;
        public JsonNumberHandling NumberHandling;
        public JsonUnmappedMemberHandling UnmappedMemberHandling;
    }
}
