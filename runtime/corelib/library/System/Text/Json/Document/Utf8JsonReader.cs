namespace System.Text.Json;

/// <summary>Steps through the tokens of one complete JSON value. All of it is checked at the first step.</summary>
public ref partial struct Utf8JsonReader
{
    private readonly ReadOnlySpan<byte> unparsed;
    private readonly JsonDocumentOptions options;

    public Utf8JsonReader(ReadOnlySpan<byte> jsonData, JsonReaderOptions options = default)
    {
        unparsed = jsonData;
        this.options = new JsonDocumentOptions
        {
            AllowTrailingCommas = options.AllowTrailingCommas,
            CommentHandling = options.CommentHandling,
            MaxDepth = options.MaxDepth,
        };
    }

    internal Utf8JsonReader(JsonElement current) => Current = current;

    public JsonTokenType TokenType => Current.Document == null ? JsonTokenType.None : Current.Token.Type;

    public int CurrentDepth => Current.Document == null ? 0 : Current.Token.Depth;

    public bool HasValueSequence => false;

    public bool IsFinalBlock => true;

    public bool ValueIsEscaped => Current.Document != null && Current.Token.HasEscapes;

    public ReadOnlySpan<byte> ValueSpan => Encoding.UTF8.GetBytes(
        Current.ValueKind == JsonValueKind.String ? Current.GetRawText()[1..^1] : Current.GetRawText());

    internal JsonElement Current { get; private set; }

    public bool Read()
    {
        if (Current.Document == null)
        {
            Current = JsonElement.Parse(Encoding.UTF8.GetString(unparsed), options);
            return true;
        }

        bool hasNext = Current.Index + 1 < Current.Document.Tokens.Count;
        Current = hasNext ? new JsonElement(Current.Document, Current.Index + 1) : Current;
        return hasNext;
    }

    public void Skip() => TakeValue();

    public bool TrySkip()
    {
        Skip();
        return true;
    }

    public string GetString() => Current.GetString();

    public int CopyString(Span<char> destination)
    {
        Current.Characters.CopyTo(destination);
        return Current.Characters.Length;
    }

    public bool GetBoolean() => Current.GetBoolean();

    public byte[] GetBytesFromBase64() => Current.GetBytesFromBase64();

    public bool ValueTextEquals(ReadOnlySpan<char> text) => Current.ValueEquals(text);

    public bool ValueTextEquals(ReadOnlySpan<byte> utf8Text) => ValueTextEquals(Encoding.UTF8.GetString(utf8Text));

    /// <summary>Returns the value that starts here, and moves to its last token.</summary>
    internal JsonElement TakeValue()
    {
        if (TokenType is JsonTokenType.None or JsonTokenType.PropertyName)
        {
            Read();
        }

        JsonElement value = Current;
        Current = new JsonElement(value.Document, value.Token.Next - 1);
        return value;
    }
}
