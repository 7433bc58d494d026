using System.Reflection;

namespace System.Text.Json.Serialization;

/// <summary>A property or field that the serializer reads or writes.</summary>
internal sealed class JsonMember
{
    private readonly JsonSerializerOptions options;
    private readonly JsonIgnoreCondition condition;
    private readonly JsonEncodedText encodedName;

    private JsonMember(MemberInfo info, bool isIncluded, JsonSerializerOptions options)
    {
        // A way of its own with numbers takes options of its own.
        JsonNumberHandling? handling = (info.GetCustomAttribute<JsonNumberHandlingAttribute>()
            ?? info.DeclaringType.GetCustomAttribute<JsonNumberHandlingAttribute>())?.Handling;
        this.options = handling is { } own && own != options.NumberHandling
            ? new JsonSerializerOptions(options) { NumberHandling = own }
            : options;
        Info = info;
        Name = info.GetCustomAttribute<JsonPropertyNameAttribute>()?.Name
            ?? options.PropertyNamingPolicy?.ConvertName(info.Name)
            ?? info.Name;
        encodedName = JsonEncodedText.Encode(Name, options.Encoder);
        condition = info.GetCustomAttribute<JsonIgnoreAttribute>()?.Condition ?? options.DefaultIgnoreCondition;
        IsRequired = info.member.Has(MemberTraits.Required) || info.IsDefined(typeof(JsonRequiredAttribute));
        IsOverflow = info.IsDefined(typeof(JsonExtensionDataAttribute));
        if (info is PropertyInfo property)
        {
            Type = property.PropertyType;
            Get = property.GetGetMethod(isIncluded) == null ? null : property.GetValue;
            Set = property.GetSetMethod(isIncluded) == null ? null : property.SetValue;
            Get = Set == null && options.IgnoreReadOnlyProperties ? null : Get;
        }
        else if (info is FieldInfo variable)
        {
            (Type, Get, Set) = (variable.FieldType, variable.GetValue, variable.IsInitOnly ? null : variable.SetValue);
            Get = Set == null && options.IgnoreReadOnlyFields ? null : Get;
        }

        Get = condition == JsonIgnoreCondition.WhenWriting ? null : Get;
        Set = condition == JsonIgnoreCondition.WhenReading ? null : Set;
    }

    public MemberInfo Info { get; }

    public string Name { get; }

    public Type Type { get; }

    public Func<object, object> Get { get; }

    public Action<object, object> Set { get; }

    public bool IsRequired { get; }

    /// <summary>Whether it is the dictionary that takes the properties that match no member.</summary>
    public bool IsOverflow { get; }

    public int Order => Info.GetCustomAttribute<JsonPropertyOrderAttribute>()?.Order ?? 0;

    // Found late, since a type may contain itself.
    private JsonConverter Converter =>
        field ??= ConverterChoice.FromAttribute(Info, Type, options) ?? options.GetConverter(Type);

    private object Default => field ??= Type.IsValueType ? Activator.CreateInstance(Type) : null;

    /// <summary>Null for a member that is not serialized.</summary>
    public static JsonMember Of(MemberInfo info, JsonSerializerOptions options)
    {
        bool isIncluded = info.IsDefined(typeof(JsonIncludeAttribute));
        bool takesPart = info is PropertyInfo property
            ? property.GetIndexParameters().Length == 0 && property.GetAccessors(isIncluded).Length > 0
            : isIncluded || (options.IncludeFields && ((FieldInfo)info).IsPublic);
        return takesPart
            && new JsonMember(info, isIncluded, options) is { condition: not JsonIgnoreCondition.Always } member
            ? member
            : null;
    }

    public object Read(JsonElement element) => Converter.ReadValue(element, Type, options);

    public void Write(Utf8JsonWriter writer, object owner)
    {
        object value = Get?.Invoke(owner);
        value = options.ReferenceHandler != null && writer.Ancestors.Contains(value) ? null : value;
        bool isOmitted = Get == null || (value == null
            ? IsOverflow || condition is JsonIgnoreCondition.WhenWritingNull or JsonIgnoreCondition.WhenWritingDefault
            : condition == JsonIgnoreCondition.WhenWritingDefault && value.Equals(Default));
        if (isOmitted)
        {
            return;
        }

        if (IsOverflow)
        {
            foreach (JsonProperty property in JsonSerializer.SerializeToElement(value, options).EnumerateObject())
            {
                property.WriteTo(writer);
            }

            return;
        }

        writer.WritePropertyName(encodedName);
        Converter.WriteValue(writer, value, options);
    }
}
