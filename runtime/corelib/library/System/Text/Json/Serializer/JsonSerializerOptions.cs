using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Text.Encodings.Web;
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
public sealed class JsonSerializerOptions
{
    private readonly ConcurrentDictionary<Type, JsonConverter> known = new();
    private JsonWriterOptions layout;
    private JsonDocumentOptions syntax;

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

    public JsonSerializerOptions(JsonSerializerOptions options)
    {
        (layout, syntax, Converters) =
            (Throw.IfNull(options, "options").layout, options.syntax, [.. options.Converters]);
        (PropertyNamingPolicy, DictionaryKeyPolicy) = (options.PropertyNamingPolicy, options.DictionaryKeyPolicy);
        (PropertyNameCaseInsensitive, IncludeFields) = (options.PropertyNameCaseInsensitive, options.IncludeFields);
        (DefaultIgnoreCondition, NumberHandling) = (options.DefaultIgnoreCondition, options.NumberHandling);
        IgnoreReadOnlyProperties = options.IgnoreReadOnlyProperties;
    }

    public static JsonSerializerOptions Default { get; } = new();

    public static JsonSerializerOptions Web { get; } = new(JsonSerializerDefaults.Web);

    public IList<JsonConverter> Converters { get; } = [];

    public JsonNamingPolicy PropertyNamingPolicy { get; set; }

    public JsonNamingPolicy DictionaryKeyPolicy { get; set; }

    public bool PropertyNameCaseInsensitive { get; set; }

    public bool IncludeFields { get; set; }

    public bool IgnoreReadOnlyProperties { get; set; }

    public JsonIgnoreCondition DefaultIgnoreCondition { get; set; }

    public JsonNumberHandling NumberHandling { get; set; }

    public bool WriteIndented { get => layout.Indented; set => layout.Indented = value; }

    public int IndentSize { get => layout.IndentSize; set => layout.IndentSize = value; }

    public char IndentCharacter { get => layout.IndentCharacter; set => layout.IndentCharacter = value; }

    public string NewLine { get => layout.NewLine; set => layout.NewLine = value; }

    public JavaScriptEncoder Encoder { get => layout.Encoder; set => layout.Encoder = value; }

    public bool AllowTrailingCommas { get => syntax.AllowTrailingCommas; set => syntax.AllowTrailingCommas = value; }

    public JsonCommentHandling ReadCommentHandling
    {
        get => syntax.CommentHandling;
        set => syntax.CommentHandling = value;
    }

    public int MaxDepth { get => syntax.MaxDepth; set => syntax.MaxDepth = value; }

    internal JsonWriterOptions Layout => layout;

    internal JsonDocumentOptions Syntax => syntax;

    public JsonConverter GetConverter(Type typeToConvert) => known.GetOrAdd(typeToConvert, ConverterChoice.For, this);
}
