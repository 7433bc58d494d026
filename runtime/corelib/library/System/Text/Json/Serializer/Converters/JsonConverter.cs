namespace System.Text.Json.Serialization;

/// <summary>Reads and writes the values of a type.</summary>
public abstract class JsonConverter
{
    private protected JsonConverter()
    {
    }

    internal virtual bool ReadsNull => false;

    internal virtual bool WritesNull => false;

    public abstract bool CanConvert(Type typeToConvert);

    internal static JsonException Mismatch(JsonElement element, string message, Exception cause = null)
    {
        JsonToken token = element.Token;
        int offset = token.Next > element.Index + 1 ? token.Start + 1 : token.End;
        return JsonException.At(element.Document.Text, offset, message, element.Document.PathOf(element.Index), cause);
    }

    internal object ReadValue(JsonElement element, Type type, JsonSerializerOptions options)
    {
        if (element.Token.Type == JsonTokenType.Null && !ReadsNull
            && (!type.IsValueType || Nullable.GetUnderlyingType(type) != null))
        {
            return null;
        }

        try
        {
            return ReadCore(element, type, options);
        }
        catch (Exception error) when (error is FormatException or OverflowException or JsonKindException)
        {
            throw Mismatch(element, $"The JSON value could not be converted to {type}.", error);
        }
    }

    internal void WriteValue(Utf8JsonWriter writer, object value, JsonSerializerOptions options)
    {
        int limit = options.MaxDepth > 0 ? options.MaxDepth : JsonParser.DefaultMaxDepth;
        if (writer.CurrentDepth >= limit)
        {
            throw new JsonException($"A possible object cycle was detected, or the depth is more than {limit}.");
        }

        if (value == null && !WritesNull)
        {
            writer.WriteNullValue();
        }
        else if (options.ReferenceHandler == null || value is null or string or ValueType
            || this is ElementConverter<object>)
        {
            WriteCore(writer, value, options);
        }
        else if (writer.Ancestors.Add(value))
        {
            WriteCore(writer, value, options);
            writer.Ancestors.Remove(value);
        }
        else
        {
            writer.WriteNullValue();
        }
    }

    internal abstract object ReadCore(JsonElement element, Type type, JsonSerializerOptions options);

    internal abstract void WriteCore(Utf8JsonWriter writer, object value, JsonSerializerOptions options);
}

/// <summary>The base of a script's own converters.</summary>
public abstract class JsonConverter<T> : JsonConverter
{
    public virtual bool HandleNull => false;

    internal override bool ReadsNull => HandleNull;

    internal override bool WritesNull => HandleNull;

    public override bool CanConvert(Type typeToConvert) => typeToConvert == typeof(T);

    public abstract T Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options);

    public abstract void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options);

    public virtual T ReadAsPropertyName(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
        typeof(T) == typeof(string) ? (T)(object)reader.GetString()
        : reader.Current.Deserialize<T>(this is ElementConverter<T> ? options : null);

    public virtual void WriteAsPropertyName(Utf8JsonWriter writer, T value, JsonSerializerOptions options)
    {
        string name = value is string or Enum ? value.ToString() : JsonSerializer.SerializeToElement(value).ToString();
        writer.WritePropertyName(options.DictionaryKeyPolicy?.ConvertName(name) ?? name);
    }

    internal override object ReadCore(JsonElement element, Type type, JsonSerializerOptions options)
    {
        var reader = new Utf8JsonReader(element);
        return Read(ref reader, type, options);
    }

    internal override void WriteCore(Utf8JsonWriter writer, object value, JsonSerializerOptions options) =>
        Write(writer, (T)value, options);
}

/// <summary>Makes a converter for each type of a family.</summary>
public abstract class JsonConverterFactory : JsonConverter
{
    public abstract JsonConverter CreateConverter(Type typeToConvert, JsonSerializerOptions options);

    internal override object ReadCore(JsonElement element, Type type, JsonSerializerOptions options) =>
        CreateConverter(type, options).ReadCore(element, type, options);

    internal override void WriteCore(Utf8JsonWriter writer, object value, JsonSerializerOptions options) =>
        CreateConverter(value.GetType(), options).WriteCore(writer, value, options);
}
