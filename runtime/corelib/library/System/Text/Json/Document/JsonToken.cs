namespace System.Text.Json;

/// <summary>A token of a parsed document.</summary>
internal struct JsonToken
{
    public JsonTokenType Type;

    /// <summary>Whether a string or a name has a backslash in it.</summary>
    public bool HasEscapes;
    public int Depth;

    // Offsets in the text. An opening token spans its whole object or array.
    public int Start;
    public int End;

    /// <summary>The index of the token after this one's value.</summary>
    public int Next;

    /// <summary>The number of members of an object or array.</summary>
    public int Count;
}
