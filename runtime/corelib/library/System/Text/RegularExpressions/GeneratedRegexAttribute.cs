namespace System.Text.RegularExpressions;

/// <summary>Has the compiler complete a partial method or property, so that it gives one expression.</summary>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Property, Inherited = false)]
public sealed class GeneratedRegexAttribute(
    string pattern,
    RegexOptions options = RegexOptions.None,
    int matchTimeoutMilliseconds = -1,
    string cultureName = "") : Attribute
{
    public GeneratedRegexAttribute(string pattern, RegexOptions options, string cultureName)
        : this(pattern, options, -1, cultureName)
    {
    }

    public string Pattern => pattern;

    public RegexOptions Options => options;

    public int MatchTimeoutMilliseconds => matchTimeoutMilliseconds;

    public string CultureName => cultureName;
}
