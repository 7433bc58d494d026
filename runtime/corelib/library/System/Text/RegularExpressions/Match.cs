namespace System.Text.RegularExpressions;

public delegate string MatchEvaluator(Match match);

/// <summary>The result of one search.</summary>
public class Match : Group, Substitution.IMatch
{
    private readonly Regex regex;
    private readonly int begin;
    private readonly int end;
    private readonly int[] latestOfGroups;

    internal Match(
        Regex regex, string text, int begin, int end, int[] latestOfGroups, RegexRunner.CaptureRecord[] records)
        : base("0", text, records, latestOfGroups[0])
    {
        this.regex = regex;
        this.begin = begin;
        this.end = end;
        this.latestOfGroups = latestOfGroups;
    }

    public static Match Empty { get; } = new Match(null, "", 0, 0, new int[1], new RegexRunner.CaptureRecord[1]);

    public virtual GroupCollection Groups => field ??= new GroupCollection(this, latestOfGroups.Length, regex?.Groups);

    int Substitution.IMatch.Start => Index;

    int Substitution.IMatch.End => Index + Length;

    public static Match Synchronized(Match inner) => Throw.IfNull(inner, "inner");

    public Match NextMatch() =>
        Success ? regex.Search(Text, begin, end, regex.RightToLeft ? Index : Index + Length, Length == 0) : this;

    public virtual string Result(string replacement)
    {
        TextBuffer text = default;
        (regex ?? throw new NotSupportedException("Result cannot be called on a failed Match."))
            .SubstitutionOf(replacement).Expand(ref text, Text, this);
        return text.ToString();
    }

    ReadOnlySpan<char> Substitution.IMatch.Captured(ReadOnlySpan<char> text, int slot) => GroupAt(slot).ValueSpan;

    internal Group GroupAt(int slot) => slot == 0 ? this
        : slot < 0 ? new Group("", Text, records, 0)
        : new Group(regex.Groups.Names[slot], Text, records, latestOfGroups[slot]);
}
