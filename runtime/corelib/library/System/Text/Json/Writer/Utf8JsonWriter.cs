using System.Collections.Generic;
using System.IO;
using System.Text.Encodings.Web;
using System.Threading;
using System.Threading.Tasks;

namespace System.Text.Json;

/// <summary>Writes JSON a token at a time.</summary>
public sealed partial class Utf8JsonWriter : IDisposable, IAsyncDisposable
{
    private const string TimestampFormat = "yyyy-MM-dd'T'HH:mm:ss.FFFFFFFK";

    private readonly Stream stream;

    // For each open container, whether it is an object.
    private readonly Stack<bool> open = new();
    private TextBuffer text;
    private JsonTokenType last;

    public Utf8JsonWriter(Stream utf8Json, JsonWriterOptions options = default) : this(options) =>
        stream = Throw.IfNull(utf8Json, "utf8Json");

    private Utf8JsonWriter(JsonWriterOptions options) => Options = options;

    public JsonWriterOptions Options { get; }

    public int CurrentDepth => open.Count;

    public long BytesCommitted { get; private set; }

    public void WriteStartObject() => WriteToken(JsonTokenType.StartObject, default);

    public void WriteStartObject(ReadOnlySpan<char> propertyName) => Named(propertyName).WriteStartObject();

    public void WriteEndObject() => WriteToken(JsonTokenType.EndObject, default);

    public void WriteStartArray() => WriteToken(JsonTokenType.StartArray, default);

    public void WriteStartArray(ReadOnlySpan<char> propertyName) => Named(propertyName).WriteStartArray();

    public void WriteEndArray() => WriteToken(JsonTokenType.EndArray, default);

    public void WritePropertyName(ReadOnlySpan<char> propertyName) =>
        WriteToken(JsonTokenType.PropertyName, propertyName);

    public void WriteNullValue() => WriteToken(JsonTokenType.Null, "null");

    public void WriteNull(ReadOnlySpan<char> propertyName) => Named(propertyName).WriteNullValue();

    public void WriteBooleanValue(bool value) => WriteToken(JsonTokenType.True, value ? "true" : "false");

    public void WriteStringValue(string value) =>
        WriteToken(value == null ? JsonTokenType.Null : JsonTokenType.String, value ?? "null");

    public void WriteStringValue(ReadOnlySpan<char> value) => WriteToken(JsonTokenType.String, value);

    public void WriteStringValue(Guid value) => WriteQuoted(value.ToString());

    public void WriteStringValue(DateTime value) => WriteQuoted(value.ToString(TimestampFormat));

    public void WriteStringValue(DateTimeOffset value) => WriteQuoted(value.ToString(TimestampFormat));

    public void WriteBase64StringValue(ReadOnlySpan<byte> bytes) => WriteQuoted(Convert.ToBase64String(bytes));

    public void WriteNumberValue(int value) => WriteFinite(value);

    public void WriteNumberValue(uint value) => WriteFinite(value);

    public void WriteNumberValue(long value) => WriteFinite(value);

    public void WriteNumberValue(ulong value) => WriteFinite(value);

    public void WriteNumberValue(float value) => WriteFinite(value);

    public void WriteNumberValue(double value) => WriteFinite(value);

    public void WriteNumberValue(decimal value) => WriteFinite(value);

    public void WriteRawValue(string json, bool skipInputValidation = false) =>
        WriteToken(JsonTokenType.Number, skipInputValidation ? json : JsonDocument.Parse(json).Text);

    public void Flush()
    {
        if (stream == null)
        {
            return;
        }

        byte[] bytes = Encoding.UTF8.ToBytes(text.AsSpan());
        text.Truncate(0);
        stream.Write(bytes);
        stream.Flush();
        BytesCommitted += bytes.Length;
    }

    public Task FlushAsync(CancellationToken cancellationToken = default) => Task.RunNow(Flush, cancellationToken);

    public void Dispose() => Flush();

    public ValueTask DisposeAsync() => new(FlushAsync());

    /// <summary>The text that an action writes.</summary>
    internal static string Capture(JsonWriterOptions options, Action<Utf8JsonWriter> write)
    {
        var writer = new Utf8JsonWriter(options);
        write(writer);
        return writer.text.ToString();
    }

    internal void WriteFinite<T>(T value) where T : Numerics.INumberBase<T> => WriteToken(
        JsonTokenType.Number,
        T.IsFinite(value) ? value.ToString() : throw new ArgumentException("JSON has no infinite number, and no NaN."));

    /// <summary>Writes a string that needs no escapes.</summary>
    internal void WriteQuoted(string value) => WriteToken(JsonTokenType.Number, "\"" + value + "\"");

    /// <summary>Strings and names are escaped; other scalars are written as they are given.</summary>
    internal void WriteToken(JsonTokenType type, ReadOnlySpan<char> value)
    {
        Validate(type);
        Separate(type);
        last = type;
        switch (type)
        {
            case JsonTokenType.StartObject or JsonTokenType.StartArray:
                open.Push(type == JsonTokenType.StartObject);
                text.Append(open.Peek() ? '{' : '[');
                break;
            case JsonTokenType.EndObject or JsonTokenType.EndArray:
                text.Append(type == JsonTokenType.EndObject ? '}' : ']');
                break;
            case JsonTokenType.String or JsonTokenType.PropertyName:
                text.Append('"');
                (Options.Encoder ?? JavaScriptEncoder.Default).Append(ref text, value);
                text.Append(type == JsonTokenType.String ? "\"" : Options.Indented ? "\": " : "\":");
                break;
            default:
                text.Append(value);
                break;
        }
    }

    private Utf8JsonWriter Named(ReadOnlySpan<char> propertyName)
    {
        WritePropertyName(propertyName);
        return this;
    }

    private void Validate(JsonTokenType type)
    {
        bool isNested = open.TryPeek(out bool isInObject);
        bool wantsName = isInObject && last != JsonTokenType.PropertyName;
        bool isAllowed = type switch
        {
            JsonTokenType.PropertyName or JsonTokenType.EndObject => wantsName,
            JsonTokenType.EndArray => isNested && !isInObject,
            _ => isNested ? !wantsName : last == JsonTokenType.None,
        };
        if (!isAllowed && !Options.SkipValidation)
        {
            Throw.InvalidOperation($"Cannot write a token of type '{type}' after one of type '{last}' here.");
        }
    }

    /// <summary>Writes the comma, line break and indent that come before a token.</summary>
    private void Separate(JsonTokenType type)
    {
        bool closes = type is JsonTokenType.EndObject or JsonTokenType.EndArray && open.TryPop(out _);
        bool isFirst = last is JsonTokenType.StartObject or JsonTokenType.StartArray;
        if (last is JsonTokenType.None or JsonTokenType.PropertyName || (closes && isFirst))
        {
            return;
        }

        text.Append(closes || isFirst ? "" : ",");
        if (Options.Indented)
        {
            text.Append(Options.NewLine);
            text.Extend(open.Count * Options.IndentSize).Fill(Options.IndentCharacter);
        }
    }
}
