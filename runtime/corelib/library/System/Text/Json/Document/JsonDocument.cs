using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace System.Text.Json;

/// <summary>Parsed JSON that cannot be changed. It holds only managed memory, so disposing it does nothing.</summary>
public sealed class JsonDocument : IDisposable
{
    internal readonly string Text;
    internal readonly List<JsonToken> Tokens;

    private JsonDocument(string text, List<JsonToken> tokens) => (Text, Tokens) = (text, tokens);

    public JsonElement RootElement => new(this, 0);

    public static JsonDocument Parse(string json, JsonDocumentOptions options = default) =>
        new(json, new JsonParser(Throw.IfNull(json, "json"), options).Parse());

    public static JsonDocument Parse(ReadOnlyMemory<byte> utf8Json, JsonDocumentOptions options = default) =>
        Parse(Encoding.UTF8.GetString(utf8Json.Span), options);

    public static JsonDocument Parse(ReadOnlyMemory<char> json, JsonDocumentOptions options = default) =>
        Parse(json.ToString(), options);

    public static JsonDocument Parse(Stream utf8Json, JsonDocumentOptions options = default) =>
        Parse(new StreamReader(utf8Json).ReadToEnd(), options);

    public static Task<JsonDocument> ParseAsync(
        Stream utf8Json, JsonDocumentOptions options = default, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => Parse(utf8Json, options), cancellationToken);

    public static JsonDocument ParseValue(ref Utf8JsonReader reader) =>
        Parse(JsonElement.ParseValue(ref reader).GetRawText());

    public void WriteTo(Utf8JsonWriter writer) => RootElement.WriteTo(writer);

    public void Dispose()
    {
    }

    internal ReadOnlySpan<char> RawAt(int index) =>
        Text.AsSpan(Tokens[index].Start, Tokens[index].End - Tokens[index].Start);

    /// <summary>The characters that a string or a name stands for.</summary>
    internal ReadOnlySpan<char> StringAt(int index)
    {
        ReadOnlySpan<char> rest = RawAt(index)[1..^1];
        return Tokens[index].HasEscapes ? Unescape(rest) : rest;
    }

    private static ReadOnlySpan<char> Unescape(ReadOnlySpan<char> rest)
    {
        var text = new TextBuffer(rest.Length);
        for (int slash; (slash = rest.IndexOf('\\')) >= 0;)
        {
            char escape = rest[slash + 1];
            text.Append(rest[..slash]);
            text.Append(escape == 'u'
                ? (char)int.Parse(rest.Slice(slash + 2, 4), NumberStyles.HexNumber)
                : "\"\\/\b\f\n\r\t"["\"\\/bfnrt".IndexOf(escape)]);
            rest = rest[(slash + (escape == 'u' ? 6 : 2))..];
        }

        text.Append(rest);
        return text.AsSpan();
    }

    /// <summary>The way from the root to a token, such as <c>$.items[2]</c>.</summary>
    internal string PathOf(int target)
    {
        string path = "$";
        for (int at = 0; at < target;)
        {
            int skip = Tokens[at].Type == JsonTokenType.StartObject ? 1 : 0, count = 0;
            for (at += 1 + skip; Tokens[at].Next <= target; count++)
            {
                at = Tokens[at].Next + skip;
            }

            path += skip == 1 ? $".{StringAt(at - 1)}" : $"[{count}]";
        }

        return path;
    }
}
