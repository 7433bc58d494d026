namespace System.Text.Json;

/// <summary>
/// A JSON value was read as one of another kind. The serializer tells these from a script's own errors.
/// </summary>
internal sealed class JsonKindException(JsonValueKind wanted, JsonValueKind found) : InvalidOperationException(
    $"The requested operation requires an element of type '{wanted}', but the target element has type '{found}'.");
