using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace System.Text.Json.Serialization;

/// <summary>Writes enumerations by name.</summary>
public class JsonStringEnumConverter(
    JsonNamingPolicy namingPolicy, bool allowIntegerValues = true) : JsonConverterFactory
{
    private readonly bool writesNames = true;

    public JsonStringEnumConverter() : this(null, true)
    {
    }

    /// <summary>
    /// Without names, it is the default converter. That still reads them as the keys of a dictionary.
    /// </summary>
    internal JsonStringEnumConverter(bool writesNames) : this() => this.writesNames = writesNames;

    public override bool CanConvert(Type typeToConvert) => typeToConvert.IsEnum;

    public override JsonConverter CreateConverter(Type typeToConvert, JsonSerializerOptions options)
    {
        Type integer = Enum.GetUnderlyingType(typeToConvert);
        Dictionary<string, string> outward = Enum.GetNames(typeToConvert).ToDictionary(name => name, JsonName);
        ILookup<string, string> inward = outward.ToLookup(pair => pair.Value, pair => pair.Key);
        JsonConverter numbers = options.GetConverter(integer);
        return new ElementConverter<object>(Read, Write);

        string JsonName(string name) =>
            typeToConvert.GetField(name).GetCustomAttribute<JsonStringEnumMemberNameAttribute>()?.Name
            ?? namingPolicy?.ConvertName(name)
            ?? name;

        object Read(JsonElement element, JsonSerializerOptions options)
        {
            if (element.ValueKind != JsonValueKind.String
                || !(writesNames || element.Token.Type == JsonTokenType.PropertyName))
            {
                return allowIntegerValues
                    ? Enum.ToObject(typeToConvert, numbers.ReadCore(element, integer, options))
                    : throw new FormatException();
            }

            string[] parts = element.GetString().Split(',', StringSplitOptions.TrimEntries);
            string names = string.Join(',', parts.Select(part => inward[part].FirstOrDefault(part)));
            return Enum.TryParse(typeToConvert, names, true, out object value) ? value : throw new FormatException();
        }

        void Write(Utf8JsonWriter writer, object value, JsonSerializerOptions options)
        {
            if (writesNames && value.ToString().Split(", ") is var names && outward.ContainsKey(names[0]))
            {
                writer.WriteStringValue(string.Join(", ", names.Select(name => outward[name])));
            }
            else
            {
                writer.WriteBare(((Enum)value).ToString("D"));
            }
        }
    }
}

/// <summary>Writes one enumeration by name.</summary>
public class JsonStringEnumConverter<TEnum>(JsonNamingPolicy namingPolicy, bool allowIntegerValues = true)
    : JsonStringEnumConverter(namingPolicy, allowIntegerValues) where TEnum : struct, Enum
{
    public JsonStringEnumConverter() : this(null)
    {
    }

    public override bool CanConvert(Type typeToConvert) => typeToConvert == typeof(TEnum);
}
