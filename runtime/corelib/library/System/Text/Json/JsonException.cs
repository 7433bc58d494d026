namespace System.Text.Json;

/// <summary>Text is not JSON, or does not fit the type that it is read as.</summary>
public class JsonException(
    string message, string path, long? lineNumber, long? bytePositionInLine, Exception innerException = null)
    : Exception(message, innerException)
{
    public JsonException(string message = null, Exception innerException = null)
        : this(message, null, null, null, innerException)
    {
    }

    public string Path { get; } = path;

    public long? LineNumber { get; } = lineNumber;

    public long? BytePositionInLine { get; } = bytePositionInLine;

    /// <summary>An error at an offset of some text. The path is that of a value, if one is at fault.</summary>
    internal static JsonException At(
        string text, int offset, string message, string path = null, Exception cause = null)
    {
        ReadOnlySpan<char> before = text.AsSpan(0, offset);
        int line = before.Count('\n'), column = Encoding.UTF8.GetByteCount(before[(before.LastIndexOf('\n') + 1)..]);
        string place = (path == null ? "" : $"Path: {path} | ") + $"LineNumber: {line} | BytePositionInLine: {column}.";
        return new JsonException(message + " " + place, path, line, column, cause);
    }
}
