// Members whose bodies the compiler supplies: those of [GeneratedRegex], and the asynchronous pair of a delegate.
// .NET needs its source generator to build this.

using System.Text.RegularExpressions;

Console.WriteLine(Patterns.Word().Match("12 Abc 3").Value);
Console.WriteLine(ReferenceEquals(Patterns.Word(), Patterns.Word()));
Console.WriteLine(Patterns.Digits.Matches("1 22 333").Count);
Console.WriteLine(new Patterns().Timed().MatchTimeout.TotalMilliseconds);

Parser parser = (string text, out int value) => int.TryParse(text, out value);
try
{
    IAsyncResult pending = parser.BeginInvoke("1", out _, null, null);
    Console.WriteLine(parser.EndInvoke(out int value, pending));
}
catch (PlatformNotSupportedException)
{
    Console.WriteLine("not on this platform");
}

delegate bool Parser(string text, out int value);

partial class Patterns
{
    [GeneratedRegex("[a-z]+", RegexOptions.IgnoreCase)]
    public static partial Regex Word();

    [GeneratedRegex(@"\d+")]
    public static partial Regex Digits { get; }

    [GeneratedRegex("x", RegexOptions.None, matchTimeoutMilliseconds: 250)]
    public partial Regex Timed();
}
