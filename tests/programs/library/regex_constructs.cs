// Loops that may match nothing, lazy and counted repeats, balancing groups, conditionals and matching from the right.
using System.Text.RegularExpressions;

(string Pattern, string Input)[] cases =
[
    (@"(a*)*b", "aab c b"), (@"(a|ab)(c|bcd)(d*)", "abcd"), (@"(?:a?){3}a{2}", "aaa"), (
        @"(\w+?)(\d{2,3}?)\b", "ab1234"),
    (@"(a|b)+?c", "abac"), (@"(?:(a)|b)*", "ab"), (
        @"(?=(\w+))\1:", "key: x"), (@"(?<!(a))b", "ab b"), (@"x{,2}{", "x{,2}{"),
    (@"(?<o>\()[^()]*(?<in-o>\))", "f(arg)"), (@"(<)?\w+(?(1)>|!)", "<a> b! <c!"), (@"(?(?=\d)\d\d|\w)", "12 a 3"),
    (@"[]a-]+|[^\W\d]+", "]-a é_9"), (
        @"(?i)[a-c]+É\x41\u0042", "aBcéab"), (@"(?<2>a)(b)(?<n>c)", "abc"), (@"\Bo\B|\z", "o bob"),
    (@"(?<=(\w)(\w))!", "ab!"), (
        @"(?n)(a)(?<k>b)(?#note)+", "abb"), (@"(?>a|ab)c|\101", "abc A"), (@"(?s:.)\cJ$", "\n\n"),
];
foreach (var (pattern, input) in cases)
{
    Console.WriteLine($"{pattern} {Describe(new Regex(pattern).Matches(input))}");
}

var backward = new Regex(@"(\d{1,3})", RegexOptions.RightToLeft);
Console.WriteLine($"{Describe(backward.Matches("1234567"))} {backward.Replace("1234567 89", "<$1>", 2)}");
Console.WriteLine(Regex.Replace("abc", "(?<m>b)", "[$`|$'|$_|$+|${m}|${x}|$]"));
Console.WriteLine(string.Join('|', new Regex(",").Split("a,b,c", 2)));
Console.WriteLine(new Regex("^b$").Match("abc", 1, 1).Success);
Console.WriteLine($"{Regex.IsMatch("٣", @"\d")} {Regex.IsMatch("٣", @"\d", RegexOptions.ECMAScript)}");
Console.WriteLine(Regex.Match(string.Concat(Enumerable.Repeat("ab", 20000)), "^(?:a|b)*$").Length);

foreach (string bad in new[] { "a)", "a**", "[a", @"\1", @"\q", "(?<1a>b", "a{3,2}", "(?z)", @"\p{Nope}", "\\" })
{
    try
    {
        Console.WriteLine($"{new Regex(bad)} was accepted");
    }
    catch (RegexParseException)
    {
        Console.Write("refused ");
    }
}

try
{
    Regex.IsMatch(new string('a', 60) + "!", @"^(\w+\s?)+$", RegexOptions.None, TimeSpan.FromMilliseconds(20));
}
catch (RegexMatchTimeoutException error)
{
    Console.WriteLine(error.Pattern);
}

static string Describe(MatchCollection matches) => string.Join(' ', matches.Select(match => $"{match.Index}:"
    + string.Join(',', match.Groups.Values.Select(group => string.Join('+', group.Captures).Replace("\n", "\\n")))));
