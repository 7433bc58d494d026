namespace System.Text.RegularExpressions;

/// <summary>A search took longer than its pattern allows.</summary>
public class RegexMatchTimeoutException : TimeoutException
{
    public RegexMatchTimeoutException(string regexInput, string regexPattern, TimeSpan matchTimeout)
        : base("The Regex engine has timed out while trying to match a pattern to an input string.")
    {
        Input = regexInput;
        Pattern = regexPattern;
        MatchTimeout = matchTimeout;
    }

    public string Input { get; }

    public string Pattern { get; }

    public TimeSpan MatchTimeout { get; }
}
