namespace System.Text.RegularExpressions;

// Going through a span without making objects.
public partial class Regex
{
    public ValueMatchEnumerator EnumerateMatches(ReadOnlySpan<char> input) => new(this, input, StartOf(input));

    public ValueMatchEnumerator EnumerateMatches(ReadOnlySpan<char> input, int startat) =>
        new(this, input, Checked(startat, input));

    public ValueSplitEnumerator EnumerateSplits(ReadOnlySpan<char> input) => EnumerateSplits(input, 0);

    public ValueSplitEnumerator EnumerateSplits(ReadOnlySpan<char> input, int count)
    {
        Throw.IfNegative(count, "count");
        return new(this, input, count);
    }

    /// <summary>The places of the matches in a span.</summary>
    public ref struct ValueMatchEnumerator
    {
        private readonly Regex regex;
        private readonly ReadOnlySpan<char> input;
        private int start;
        private bool skips;

        internal ValueMatchEnumerator(Regex regex, ReadOnlySpan<char> input, int start)
        {
            (this.regex, this.start) = (regex, start);
            this.input = input;
        }

        public ValueMatch Current { get; private set; }

        public readonly ValueMatchEnumerator GetEnumerator() => this;

        public bool MoveNext()
        {
            RegexRunner runner = regex.Borrow();
            bool isFound = runner.Search(input, start, skips);
            if (isFound)
            {
                Current = new ValueMatch(runner.Start, runner.End - runner.Start);
                (start, skips) = (regex.RightToLeft ? runner.Start : runner.End, Current.Length == 0);
            }

            return regex.Return(runner, isFound);
        }
    }

    /// <summary>The places between the matches in a span.</summary>
    public ref struct ValueSplitEnumerator
    {
        private readonly bool isBackward;
        private ValueMatchEnumerator matches;
        private Range? rest;
        private int remaining;

        internal ValueSplitEnumerator(Regex regex, ReadOnlySpan<char> input, int count)
        {
            (isBackward, rest, remaining) = (regex.RightToLeft, 0..input.Length, count);
            matches = regex.EnumerateMatches(input);
        }

        public Range Current { get; private set; }

        public readonly ValueSplitEnumerator GetEnumerator() => this;

        public bool MoveNext()
        {
            if (rest is not { } whole)
            {
                return false;
            }

            (Current, rest) = (whole, null);
            if (--remaining != 0 && matches.MoveNext())
            {
                Range before = whole.Start..matches.Current.Index;
                Range after = (matches.Current.Index + matches.Current.Length)..whole.End;
                (Current, rest) = isBackward ? (after, before) : (before, after);
            }

            return true;
        }
    }
}
