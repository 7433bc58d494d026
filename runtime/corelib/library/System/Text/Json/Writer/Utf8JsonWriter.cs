using System.Buffers;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace System.Text.Json;

/// <summary>Writes JSON a token at a time. This part keeps its structure, and hands the text on.</summary>
public sealed partial class Utf8JsonWriter : IDisposable, IAsyncDisposable
{
    private readonly JsonWriterOptions options;

    // For each open container, whether it is an object.
    private readonly Stack<bool> open = new();

    // A stream or a buffer writer; null while the text is only captured.
    private object destination;
    private TextBuffer text;
    private JsonTokenType last;
    private bool isInObject;

    public Utf8JsonWriter(Stream utf8Json, JsonWriterOptions options = default) : this(options) => Reset(utf8Json);

    public Utf8JsonWriter(IBufferWriter<byte> bufferWriter, JsonWriterOptions options = default) : this(options) =>
        Reset(bufferWriter);

    internal Utf8JsonWriter(JsonWriterOptions options) => this.options = options;

    public JsonWriterOptions Options => options;

    public int CurrentDepth => open.Count;

    public long BytesCommitted { get; private set; }

    public int BytesPending => Encoding.UTF8.GetByteCount(text.AsSpan());

    /// <summary>The objects that the serializer is inside, if it has to look out for cycles.</summary>
    internal HashSet<object> Ancestors => field ??= new(ReferenceEqualityComparer.Instance);

    private bool WantsName => isInObject && last != JsonTokenType.PropertyName;

    public void WriteStartObject() => Open(JsonTokenType.StartObject, '{');

    public void WriteEndObject() => Close(JsonTokenType.EndObject, '}');

    public void WriteStartArray() => Open(JsonTokenType.StartArray, '[');

    public void WriteEndArray() => Close(JsonTokenType.EndArray, ']');

    public void Reset()
    {
        open.Clear();
        text.Truncate(0);
        (last, isInObject, BytesCommitted) = (JsonTokenType.None, false, 0);
    }

    public void Reset(Stream utf8Json)
    {
        destination = Throw.IfNull(utf8Json, "utf8Json");
        Reset();
    }

    public void Reset(IBufferWriter<byte> bufferWriter)
    {
        destination = Throw.IfNull(bufferWriter, "bufferWriter");
        Reset();
    }

    public void Flush()
    {
        if (destination == null)
        {
            return;
        }

        byte[] bytes = Encoding.UTF8.ToBytes(text.AsSpan());
        text.Truncate(0);
        BytesCommitted += bytes.Length;
        if (destination is Stream stream)
        {
            stream.Write(bytes);
            stream.Flush();
        }
        else
        {
            ((IBufferWriter<byte>)destination).Write(bytes);
        }
    }

    public Task FlushAsync(CancellationToken cancellationToken = default) => Task.RunNow(Flush, cancellationToken);

    public void Dispose() => Flush();

    public ValueTask DisposeAsync() => new(FlushAsync());

    /// <summary>The text of a writer that has no destination.</summary>
    internal string Captured() => text.ToString();

    private void Open(JsonTokenType type, char bracket)
    {
        Begin(type);
        open.Push(isInObject = type == JsonTokenType.StartObject);
        text.Append(bracket);
    }

    private void Close(JsonTokenType type, char bracket)
    {
        Require(type, type == JsonTokenType.EndObject ? WantsName : open.Count > 0 && !isInObject);
        open.TryPop(out _);
        open.TryPeek(out isInObject);
        if (last is not (JsonTokenType.StartObject or JsonTokenType.StartArray))
        {
            BreakLine();
        }

        last = type;
        text.Append(bracket);
    }

    /// <summary>Writes the comma, line break and indent that come before a name or a value.</summary>
    private void Begin(JsonTokenType type)
    {
        bool isName = type == JsonTokenType.PropertyName;
        Require(type, isName == WantsName && (open.Count > 0 || last == JsonTokenType.None));
        if (last is not (JsonTokenType.None or JsonTokenType.PropertyName))
        {
            if (last is not (JsonTokenType.StartObject or JsonTokenType.StartArray))
            {
                text.Append(',');
            }

            BreakLine();
        }

        last = type;
    }

    private void BreakLine()
    {
        if (options.Indented)
        {
            text.Append(options.NewLine);
            text.Extend(open.Count * options.IndentSize).Fill(options.IndentCharacter);
        }
    }

    private void Require(JsonTokenType type, bool isAllowed)
    {
        if (!isAllowed && !options.SkipValidation)
        {
            throw Misplaced(type);
        }
    }

    private InvalidOperationException Misplaced(JsonTokenType type) =>
        new($"Cannot write a token of type '{type}' after one of type '{last}' here.");
}
