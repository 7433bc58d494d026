using System.Collections.Generic;
using System.Runtime;

namespace System.Text.RegularExpressions;

/// <summary>
/// A regular expression, in .NET's dialect. Matching is managed code, so a script's limits apply to it.
/// </summary>
public partial class Regex
{
    public static readonly TimeSpan InfiniteMatchTimeout = new TimeSpan(-TimeSpan.TicksPerMillisecond);

    // The expressions of the static methods, each at the place that its pattern hashes to.
    private static readonly Regex[] Recent = new Regex[64];

    internal readonly GroupTable Groups = new GroupTable();
    internal readonly bool HasTimeout;

    private readonly string pattern;
    private readonly RegexProgram program;
    private RegexRunner idleRunner;

    public Regex(string pattern) : this(pattern, RegexOptions.None)
    {
    }

    public Regex(string pattern, RegexOptions options) : this(pattern, options, InfiniteMatchTimeout)
    {
    }

    public Regex(string pattern, RegexOptions options, TimeSpan matchTimeout)
    {
        this.pattern = Throw.IfNull(pattern, "pattern");
        Options = options;
        MatchTimeout = matchTimeout;
        HasTimeout = matchTimeout != InfiniteMatchTimeout;
        if (HasTimeout && matchTimeout.TotalMilliseconds is <= 0 or >= int.MaxValue)
        {
            throw new ArgumentOutOfRangeException("matchTimeout");
        }

        program = new RegexProgram(RegexParser.Parse(pattern, options, Groups), Groups.Names.Count, RightToLeft);
    }

    /// <summary>Kept for the programs that set it; the cache has a fixed size.</summary>
    public static int CacheSize { get; set; } = 15;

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

    public override string ToString() => pattern;

    public string[] GetGroupNames() => Groups.Names.ToArray();

    public int[] GetGroupNumbers() => Groups.Numbers.ToArray();

    public string GroupNameFromNumber(int i) => Groups.SlotOf(i) is int slot && slot >= 0 ? Groups.Names[slot] : "";

    public int GroupNumberFromName(string name) =>
        Groups.SlotOf(name) is int slot && slot >= 0 ? Groups.Numbers[slot] : -1;

    public bool IsMatch(string input) => IsMatch(Required(input));

    public bool IsMatch(ReadOnlySpan<char> input) => IsMatch(input, StartOf(input));

    public bool IsMatch(string input, int startat) => IsMatch(Required(input), startat);

    public bool IsMatch(ReadOnlySpan<char> input, int startat)
    {
        RegexRunner runner = Borrow();
        return Return(runner, runner.Search(input, Checked(startat, input), false));
    }

    public int Count(string input) => Count(Required(input));

    public int Count(ReadOnlySpan<char> input) => Count(input, StartOf(input));

    public int Count(ReadOnlySpan<char> input, int startat)
    {
        RegexRunner runner = Borrow();
        int count = 0;
        for (bool more = runner.Search(input, Checked(startat, input), false); more; more = runner.SearchOn(input))
        {
            count++;
        }

        return Return(runner, count);
    }

    public Match Match(string input) => Match(input, StartOf(input));

    public Match Match(string input, int startat) =>
        Search(input, 0, Required(input).Length, Checked(startat, input), false);

    public Match Match(string input, int beginning, int length)
    {
        Throw.IfNotWindow(beginning, length, Throw.IfNull(input, "input").Length);
        return Search(input, beginning, beginning + length, RightToLeft ? beginning + length : beginning, false);
    }

    public MatchCollection Matches(string input) => Matches(input, StartOf(input));

    public MatchCollection Matches(string input, int startat)
    {
        RegexRunner runner = Borrow();
        var matches = new List<Match>();
        for (bool more = runner.Search(Required(input), Checked(startat, input), false); more;)
        {
            matches.Add(runner.ToMatch(input, 0, input.Length));
            more = runner.SearchOn(input);
        }

        return Return(runner, new MatchCollection(matches));
    }

    internal Match Search(string input, int begin, int end, int start, bool skips)
    {
        RegexRunner runner = Borrow();
        bool isFound = runner.Search(input.AsSpan(begin, end - begin), start - begin, skips);
        return Return(runner, isFound ? runner.ToMatch(input, begin, end) : RegularExpressions.Match.Empty);
    }

    private static Regex Cached(string pattern, RegexOptions options, TimeSpan timeout)
    {
        ref Regex slot = ref Recent[(uint)Throw.IfNull(pattern, "pattern").GetHashCode() % Recent.Length];
        return slot is Regex known && known.pattern == pattern && known.Options == options
            && known.MatchTimeout == timeout
            ? known
            : slot = new Regex(pattern, options, timeout);
    }

    private static ReadOnlySpan<char> Required(string input) => Throw.IfNull(input, "input");

    private static int Checked(int startat, ReadOnlySpan<char> input)
    {
        Throw.IfNotPosition(startat, input.Length, "startat");
        return startat;
    }

    private int StartOf(ReadOnlySpan<char> input) => RightToLeft ? input.Length : 0;

    private RegexRunner Borrow() => Intrinsic.Exchange(ref idleRunner, null) ?? new RegexRunner(this, program);

    /// <summary>Keeps a runner for the next search, once the result of this one has been taken from it.</summary>
    private T Return<T>(RegexRunner runner, T result)
    {
        Intrinsic.VolatileWrite(ref idleRunner, runner);
        return result;
    }
}
