namespace System.Text.Json.Nodes;

/// <summary>How the objects of a JSON tree look up their members.</summary>
public struct JsonNodeOptions
{
    public bool PropertyNameCaseInsensitive { get; set; }
}
