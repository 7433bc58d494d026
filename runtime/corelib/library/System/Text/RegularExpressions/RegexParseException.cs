namespace System.Text.RegularExpressions;

/// <summary>A pattern is not valid.</summary>
public sealed class RegexParseException : ArgumentException
{
    internal RegexParseException(string pattern, int offset, string reason)
        : base("Invalid pattern '" + pattern + "' at offset " + offset + ". " + reason) => Offset = offset;

    public int Offset { get; }
}
