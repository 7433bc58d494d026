using System.Globalization;
using System.Numerics;
using System.Text.Encodings.Web;

namespace System.Text.Json;

// Writing names and scalars.
public sealed partial class Utf8JsonWriter
{
    private const string TimestampFormat = "yyyy-MM-ddTHH:mm:ss.FFFFFFFK";

    public void WritePropertyName(string propertyName) =>
        WritePropertyName(Throw.IfNull(propertyName, "propertyName").AsSpan());

    public void WritePropertyName(ReadOnlySpan<char> propertyName) =>
        WriteQuoted(JsonTokenType.PropertyName, propertyName, options.Encoder ?? JavaScriptEncoder.Default);

    public void WritePropertyName(ReadOnlySpan<byte> utf8PropertyName) =>
        WritePropertyName(Encoding.UTF8.GetString(utf8PropertyName));

    public void WritePropertyName(JsonEncodedText propertyName) =>
        WriteQuoted(JsonTokenType.PropertyName, propertyName.Value, null);

    public void WriteNullValue() => WriteBare("null");

    public void WriteBooleanValue(bool value) => WriteBare(value ? "true" : "false");

    public void WriteStringValue(string value)
    {
        if (value == null)
        {
            WriteNullValue();
        }
        else
        {
            WriteStringValue(value.AsSpan());
        }
    }

    public void WriteStringValue(ReadOnlySpan<char> value) =>
        WriteQuoted(JsonTokenType.String, value, options.Encoder ?? JavaScriptEncoder.Default);

    public void WriteStringValue(ReadOnlySpan<byte> utf8Value) => WriteStringValue(Encoding.UTF8.GetString(utf8Value));

    public void WriteStringValue(JsonEncodedText value) => WriteQuoted(value.Value);

    public void WriteStringValue(Guid value) => WriteQuoted(value.ToString());

    public void WriteStringValue(DateTime value) => WriteTimestamp(value, null);

    public void WriteStringValue(DateTimeOffset value) => WriteTimestamp(value.DateTime, value.Offset);

    public void WriteBase64StringValue(ReadOnlySpan<byte> bytes) => WriteQuoted(Convert.ToBase64String(bytes));

    public void WriteNumberValue(int value) => WriteFinite(value);

    public void WriteNumberValue(uint value) => WriteFinite(value);

    public void WriteNumberValue(long value) => WriteFinite(value);

    public void WriteNumberValue(ulong value) => WriteFinite(value);

    public void WriteNumberValue(float value) => WriteFinite(value);

    public void WriteNumberValue(double value) => WriteFinite(value);

    public void WriteNumberValue(decimal value) => WriteFinite(value);

    public void WriteRawValue(string json, bool skipInputValidation = false) =>
        WriteBare(skipInputValidation ? json : JsonDocument.Parse(json).Text);

    public void WriteRawValue(ReadOnlySpan<char> json, bool skipInputValidation = false) =>
        WriteRawValue(json.ToString(), skipInputValidation);

    public void WriteRawValue(ReadOnlySpan<byte> utf8Json, bool skipInputValidation = false) =>
        WriteRawValue(Encoding.UTF8.GetString(utf8Json), skipInputValidation);

    internal void WriteFinite<T>(T value) where T : INumberBase<T>
    {
        if (!T.IsFinite(value))
        {
            Throw.Argument("JSON has no infinite number, and no NaN.");
        }

        Begin(JsonTokenType.Number);
        text.AppendFormatted(value, null, CultureInfo.InvariantCulture);
    }

    /// <summary>Writes a string that needs no escapes.</summary>
    internal void WriteQuoted(string value) => WriteQuoted(JsonTokenType.String, value, null);

    /// <summary>Writes a scalar as it is given.</summary>
    internal void WriteBare(ReadOnlySpan<char> value)
    {
        Begin(JsonTokenType.Number);
        text.Append(value);
    }

    /// <summary>Writes a token of a document.</summary>
    internal void WriteToken(JsonDocument document, int index)
    {
        switch (document.Tokens[index].Type)
        {
            case JsonTokenType.StartObject or JsonTokenType.StartArray:
                Open(document.Tokens[index].Type, document.RawAt(index)[0]);
                break;
            case JsonTokenType.EndObject or JsonTokenType.EndArray:
                Close(document.Tokens[index].Type, document.RawAt(index)[0]);
                break;
            case JsonTokenType.PropertyName:
                WritePropertyName(document.StringAt(index));
                break;
            case JsonTokenType.String:
                WriteStringValue(document.StringAt(index));
                break;
            default:
                WriteBare(document.RawAt(index));
                break;
        }
    }

    private void WriteTimestamp(DateTime value, TimeSpan? offset)
    {
        WriteBare("\"");
        DateWriter.Write(ref text, value, offset, TimestampFormat);
        text.Append('"');
    }

    /// <param name="encoder">Null if the text is escaped already.</param>
    private void WriteQuoted(JsonTokenType type, ReadOnlySpan<char> value, JavaScriptEncoder encoder)
    {
        Begin(type);
        text.Append('"');
        if (encoder == null)
        {
            text.Append(value);
        }
        else
        {
            encoder.Append(ref text, value);
        }

        text.Append(type == JsonTokenType.String ? "\"" : options.Indented ? "\": " : "\":");
    }
}
