using System.Collections.Generic;
using System.Runtime;

namespace System.Text.RegularExpressions;

/// <summary>
/// A regular expression, in .NET's dialect. Matching is managed code, so a script's limits apply to it.
/// </summary>
public class Regex
{
    public static readonly TimeSpan InfiniteMatchTimeout = new TimeSpan(-TimeSpan.TicksPerMillisecond);

    // The expressions of the static methods, each at the place that its pattern hashes to.
    private static readonly Regex[] Recent = new Regex[64];

    internal readonly GroupTable Groups = new GroupTable();
    internal readonly bool HasTimeout;

    private readonly string pattern;
    private readonly RegexProgram program;
    private RegexRunner idleRunner;

    public Regex(
        string pattern, RegexOptions options = RegexOptions.None) : this(pattern, options, InfiniteMatchTimeout)
    {
    }

    public Regex(string pattern, RegexOptions options, TimeSpan matchTimeout)
    {
        this.pattern = Throw.IfNull(pattern, "pattern");
        Options = options;
        MatchTimeout = matchTimeout;
        HasTimeout = matchTimeout != InfiniteMatchTimeout;
        program = new RegexProgram(RegexParser.Parse(pattern, options, Groups), Groups.Names.Count, RightToLeft);
    }

    public RegexOptions Options { get; }

    public TimeSpan MatchTimeout { get; }

    public bool RightToLeft => (Options & RegexOptions.RightToLeft) != 0;

    public static string Unescape(string str) => RegexParser.Unescape(Throw.IfNull(str, "str"));

    public static string Escape(string str)
    {
        TextBuffer text = default;
        foreach (char c in Throw.IfNull(str, "str"))
        {
            int control = "\t\n\f\r".IndexOf(c);
            text.Append(control >= 0 || "\\*+?|{[()^$.# ".Contains(c) ? "\\" : "");
            text.Append(control >= 0 ? "tnfr"[control] : c);
        }

        return text.ToString();
    }

    public static bool IsMatch(string input, string pattern, RegexOptions options = 0, TimeSpan? matchTimeout = null) =>
        Cached(pattern, options, matchTimeout).IsMatch(input);

    public static Match Match(string input, string pattern, RegexOptions options = 0, TimeSpan? matchTimeout = null) =>
        Cached(pattern, options, matchTimeout).Match(input);

    public static MatchCollection Matches(
        string input, string pattern, RegexOptions options = 0, TimeSpan? matchTimeout = null) =>
        Cached(pattern, options, matchTimeout).Matches(input);

    public static int Count(string input, string pattern, RegexOptions options = 0, TimeSpan? matchTimeout = null) =>
        Cached(pattern, options, matchTimeout).Count(input);

    public static string[] Split(
        string input, string pattern, RegexOptions options = 0, TimeSpan? matchTimeout = null) =>
        Cached(pattern, options, matchTimeout).Split(input);

    public static string Replace(
        string input, string pattern, string replacement, RegexOptions options = 0, TimeSpan? matchTimeout = null) =>
        Cached(pattern, options, matchTimeout).Replace(input, replacement);

    public static string Replace(
        string input, string pattern, MatchEvaluator evaluator, RegexOptions options =
            0, TimeSpan? matchTimeout = null) =>
        Cached(pattern, options, matchTimeout).Replace(input, evaluator);

    public override string ToString() => pattern;

    public string[] GetGroupNames() => Groups.Names.ToArray();

    public int[] GetGroupNumbers() => Groups.Numbers.ToArray();

    public string GroupNameFromNumber(int i) => Groups.SlotOf(i) is int slot && slot >= 0 ? Groups.Names[slot] : "";

    public int GroupNumberFromName(string name) =>
        Groups.SlotOf(name) is int slot && slot >= 0 ? Groups.Numbers[slot] : -1;

    public bool IsMatch(string input) => Match(input).Success;

    public bool IsMatch(ReadOnlySpan<char> input) => IsMatch(input.ToString());

    public bool IsMatch(string input, int startat) => Match(input, startat).Success;

    public int Count(string input) => Matches(input).Count;

    public int Count(ReadOnlySpan<char> input) => Count(input.ToString());

    public Match Match(string input) => Match(input, StartOf(input));

    public Match Match(string input, int startat)
    {
        Throw.IfNotPosition(startat, Throw.IfNull(input, "input").Length, "startat");
        return Search(input, 0, input.Length, startat, false);
    }

    public Match Match(string input, int beginning, int length)
    {
        Throw.IfNotWindow(beginning, length, Throw.IfNull(input, "input").Length);
        return Search(input, beginning, beginning + length, RightToLeft ? beginning + length : beginning, false);
    }

    public MatchCollection Matches(string input) => Matches(input, StartOf(input));

    public MatchCollection Matches(string input, int startat) => new MatchCollection(Find(input, -1, startat));

    public string Replace(string input, string replacement, int count = -1) =>
        Replace(input, replacement, count, StartOf(input));

    public string Replace(string input, string replacement, int count, int startat)
    {
        Throw.IfNull(replacement, "replacement");
        return Replace(input, match => match.Result(replacement), count, startat);
    }

    public string Replace(string input, MatchEvaluator evaluator, int count = -1) =>
        Replace(input, evaluator, count, StartOf(input));

    public string Replace(string input, MatchEvaluator evaluator, int count, int startat)
    {
        Throw.IfNull(evaluator, "evaluator");
        return string.Concat(Interleave(input, count, startat, (match, parts) => parts.Add(evaluator(match))));
    }

    public string[] Split(string input, int count = 0) => Split(input, count, StartOf(input));

    public string[] Split(string input, int count, int startat) =>
        Interleave(input, count - 1, startat, (match, parts) =>
    {
        foreach (Group group in match.Groups)
        {
            if (group != match && group.Success)
            {
                parts.Add(group.Value);
            }
        }
    });

    internal Match Search(string input, int begin, int end, int start, bool skipsStart)
    {
        RegexRunner runner = Intrinsic.Exchange(ref idleRunner, null) ?? new RegexRunner(this, program);
        Match match = runner.Search(input, begin, end, start, skipsStart);
        Intrinsic.VolatileWrite(ref idleRunner, runner);
        return match;
    }

    private static Regex Cached(string pattern, RegexOptions options, TimeSpan? matchTimeout)
    {
        TimeSpan timeout = matchTimeout ?? InfiniteMatchTimeout;
        ref Regex slot = ref Recent[(uint)Throw.IfNull(pattern, "pattern").GetHashCode() % Recent.Length];
        return slot is Regex known && known.pattern == pattern && known.Options == options
            && known.MatchTimeout == timeout
            ? known
            : slot = new Regex(pattern, options, timeout);
    }

    private int StartOf(string input) => RightToLeft ? Throw.IfNull(input, "input").Length : 0;

    // A count of -1 sets no limit.
    private List<Match> Find(string input, int count, int start)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(count, -1, "count");
        var matches = new List<Match>();
        for (Match match = Match(input, start); match.Success && matches.Count != count; match = match.NextMatch())
        {
            matches.Add(match);
        }

        return matches;
    }

    // The text between the matches, with what is added for each match in its place.
    private string[] Interleave(string input, int count, int start, Action<Match, List<string>> add)
    {
        var parts = new List<string>();
        int done = StartOf(input);
        foreach (Match match in Find(input, count, start))
        {
            int end = match.Index + match.Length;
            parts.Add(RightToLeft ? input.Substring(end, done - end) : input.Substring(done, match.Index - done));
            add(match, parts);
            done = RightToLeft ? match.Index : end;
        }

        parts.Add(RightToLeft ? input.Substring(0, done) : input.Substring(done));
        parts.Reverse(0, RightToLeft ? parts.Count : 0);
        return parts.ToArray();
    }
}
