// Patterns and texts made at random, so that each shortcut of the matcher meets each construct. A line sums up 20.
using System.Text;
using System.Text.RegularExpressions;

var random = new Random(7);
string[] units =
    ["a", "b", "c", "ab", "abc", " ", "é", ".", @"\w", @"\d", @"\s", @"\W", "[a-c]", "[^a]", "[b1é]", @"\n"];
string[] anchors = ["^", "$", @"\b", @"\A", @"\z", @"\Z"];
string[] counts = ["*", "+", "?", "*?", "+?", "??", "{2}", "{1,3}", "{2,}", "{0,2}?"];
string[] openings = ["(", "(", "(?:", "(?:", "(?>", "(?=", "(?!", "(?<=", "(?<!"];
RegexOptions[] options = [0, 0, 0, RegexOptions.IgnoreCase, RegexOptions.Multiline, RegexOptions.RightToLeft];
bool showsAll = args.Length > 0;

for (int line = 0; line < (showsAll ? int.Parse(args[0]) : 12); line++)
{
    uint sum = 0;
    for (int round = 0; round < 20; round++)
    {
        var regex = new Regex(Pattern(2), Pick(options));
        string text = random.GetString("aaabbbccA1  \né", random.Next(60));
        string outcome = Describe(regex, text);
        sum = outcome.Aggregate(sum, (total, next) => total * 31 + next);
        if (showsAll)
        {
            Console.WriteLine($"{regex} {regex.Options} <{text}> {outcome}".Replace('\n', '~'));
        }
    }

    Console.WriteLine(sum);
}

foreach (ValueMatch found in Regex.EnumerateMatches("x1y22z", @"\d*"))
{
    Console.Write($"{found.Index}+{found.Length} ");
}

Console.WriteLine(Regex.Replace("a-b", "(?<x>a)-(b)", "$$ $1 ${x} $& $3 ${y} $+ $_ $"));
Console.WriteLine(new Regex(@"(\w)(\d)").Match("a1b2c3", 2, 2).Result("$2$1"));

T Pick<T>(T[] choices) => choices[random.Next(choices.Length)];

string Pattern(int depth)
{
    var pattern = new StringBuilder();
    for (int parts = random.Next(1, 4); parts > 0; parts--)
    {
        int kind = random.Next(10);
        string opening = Pick(openings);
        pattern.Append(
            kind == 0 ? Pick(anchors)
            : kind > 3 || depth == 0 ? Pick(units) + (kind % 2 == 0 ? Pick(counts) : "")
            : kind == 1 && opening is "(" or "(?:" ? $"{opening}{Pick(units)}{Pattern(0)}){Pick(counts)}"
            : $"{opening}{Pattern(depth - 1)})");
    }

    return random.Next(4) == 0 ? $"{pattern}|{Pattern(depth)}" : pattern.ToString();
}

static string Describe(Regex regex, string text)
{
    var captures = regex.Matches(text).SelectMany(match => match.Groups.Values).SelectMany(group => group.Captures);
    return string.Join(",", captures.Select(capture => $"{capture.Index}+{capture.Length}"))
        + $" {regex.Count(text)} {regex.Replace(text, "<$0$1>", 3)} {string.Join('/', regex.Split(text, 4))}";
}
