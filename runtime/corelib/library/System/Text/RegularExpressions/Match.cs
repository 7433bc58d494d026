namespace System.Text.RegularExpressions;

public delegate string MatchEvaluator(Match match);

/// <summary>The result of one search.</summary>
public class Match : Group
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

    public virtual GroupCollection Groups => field ??= new GroupCollection(AllGroups(), regex?.Groups);

    public Match NextMatch() =>
        Success ? regex.Search(Text, begin, end, regex.RightToLeft ? Index : Index + Length, Length == 0) : this;

    public virtual string Result(string replacement) => Success
        ? Substitution.Expand(Throw.IfNull(replacement, "replacement"), this, regex.Groups)
        : throw new NotSupportedException("Result cannot be called on a failed Match.");

    internal Group GroupAt(int slot) => slot == 0 ? this
        : slot < 0 ? new Group("", Text, records, 0)
        : new Group(regex.Groups.Names[slot], Text, records, latestOfGroups[slot]);

    private Group[] AllGroups()
    {
        var groups = new Group[latestOfGroups.Length];
        for (int slot = 0; slot < groups.Length; slot++)
        {
            groups[slot] = GroupAt(slot);
        }

        return groups;
    }
}
