using System.Collections.Generic;

namespace System.Text.RegularExpressions;

// Replacing the matches, and splitting at them. A count of -1 sets no limit to replacing, and of 0 none to splitting.
public partial class Regex
{
    private Substitution lastSubstitution;

    public string Replace(string input, string replacement) => Replace(input, replacement, -1);

    public string Replace(string input, string replacement, int count) =>
        Replace(input, replacement, count, StartOf(input));

    public string Replace(string input, string replacement, int count, int startat) =>
        Replace(input, SubstitutionOf(replacement), null, count, startat);

    public string Replace(string input, MatchEvaluator evaluator) => Replace(input, evaluator, -1);

    public string Replace(string input, MatchEvaluator evaluator, int count) =>
        Replace(input, evaluator, count, StartOf(input));

    public string Replace(string input, MatchEvaluator evaluator, int count, int startat) =>
        Replace(input, null, Throw.IfNull(evaluator, "evaluator"), count, startat);

    public string[] Split(string input) => Split(input, 0);

    public string[] Split(string input, int count) => Split(input, count, StartOf(input));

    public string[] Split(string input, int count, int startat)
    {
        Throw.IfNegative(count, "count");
        RegexRunner runner = Borrow();
        var parts = new List<string>();
        int done = StartOf(Required(input));
        for (bool more = --count != 0 && runner.Search(input, Checked(startat, input), false); more;)
        {
            parts.Add(Gap(input, runner, ref done).ToString());
            Match match = Groups.Names.Count > 1 ? runner.ToMatch(input, 0, input.Length) : null;
            for (int slot = 1; slot < Groups.Names.Count; slot++)
            {
                if (match.GroupAt(slot) is { Success: true } group)
                {
                    parts.Add(group.Value);
                }
            }

            more = --count != 0 && runner.SearchOn(input);
        }

        parts.Add(RightToLeft ? input[..done] : input[done..]);
        parts.Reverse(0, RightToLeft ? parts.Count : 0);
        return Return(runner, parts.ToArray());
    }

    internal Substitution SubstitutionOf(string replacement) =>
        lastSubstitution is { } last && last.Source == replacement
            ? last
            : lastSubstitution = new Substitution(Throw.IfNull(replacement, "replacement"), Groups);

    // From right to left each piece is added backwards, and the whole is turned round at the end.
    private string Replace(string input, Substitution substitution, MatchEvaluator evaluator, int count, int startat)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(count, -1, "count");
        RegexRunner runner = Borrow();
        if (!runner.Search(Required(input), Checked(startat, input), false) || count == 0)
        {
            return Return(runner, input);
        }

        var text = new TextBuffer(input.Length);
        int done = StartOf(input);
        do
        {
            int start = text.Length;
            text.Append(Gap(input, runner, ref done));
            int middle = text.Length;
            substitution?.Expand(ref text, input, runner);
            text.Append(evaluator?.Invoke(runner.ToMatch(input, 0, input.Length)));
            if (RightToLeft)
            {
                text.AsSpan()[start..middle].Reverse();
                text.AsSpan()[middle..].Reverse();
            }
        }
        while (--count != 0 && runner.SearchOn(input));

        text.AsSpan().Slice(0, RightToLeft ? text.Length : 0).Reverse();
        return Return(runner, RightToLeft
            ? string.Concat(input.AsSpan(0, done), text.AsSpan())
            : string.Concat(text.AsSpan(), input.AsSpan(done)));
    }

    /// <summary>The text between a match and the one before it, after which the match counts as done.</summary>
    private ReadOnlySpan<char> Gap(string input, RegexRunner match, scoped ref int done)
    {
        (int start, int end, done) = RightToLeft ? (match.End, done, match.Start) : (done, match.Start, match.End);
        return input.AsSpan(start, end - start);
    }
}
