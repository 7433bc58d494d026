using System.Text.Encodings.Web;

namespace System.Text.Json;

/// <summary>A string or a name that has been escaped once, to be written many times.</summary>
public readonly record struct JsonEncodedText
{
    private readonly string text;

    private JsonEncodedText(string text) => this.text = text;

    public string Value => text ?? "";

    public ReadOnlySpan<byte> EncodedUtf8Bytes => Encoding.UTF8.GetBytes(Value);

    public static JsonEncodedText Encode(ReadOnlySpan<char> value, JavaScriptEncoder encoder = null) =>
        new((encoder ?? JavaScriptEncoder.Default).Encode(value.ToString()));

    public static JsonEncodedText Encode(ReadOnlySpan<byte> utf8Value, JavaScriptEncoder encoder = null) =>
        Encode(Encoding.UTF8.GetString(utf8Value), encoder);

    public override string ToString() => Value;
}
