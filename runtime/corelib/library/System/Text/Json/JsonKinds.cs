namespace System.Text.Json;

/// <summary>The kinds of JSON value.</summary>
public enum JsonValueKind : byte
{
    Undefined,
    Object,
    Array,
    String,
    Number,
    True,
    False,
    Null,
}

/// <summary>The kinds of token in JSON text.</summary>
public enum JsonTokenType : byte
{
    None,
    StartObject,
    EndObject,
    StartArray,
    EndArray,
    PropertyName,
    Comment,
    String,
    Number,
    True,
    False,
    Null,
}

/// <summary>What a parser does with comments.</summary>
public enum JsonCommentHandling : byte
{
    Disallow,
    Skip,
}
