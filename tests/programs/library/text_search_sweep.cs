// Searches, comparisons and sorts of texts of every length around that of a vector. A line sums up 25 rounds.
using System.Buffers;

var random = new Random(5);
const StringComparison Blind = StringComparison.OrdinalIgnoreCase;
for (int line = 0; line < (args.Length > 0 ? int.Parse(args[0]) : 6); line++)
{
    uint sum = 0;
    for (int round = 0; round < 25; round++)
    {
        string text = Text(50), part = Text(4), set = Text(7);
        string twin = text[..random.Next(text.Length + 1)].ToUpperInvariant() + Text(2);
        var values = SearchValues.Create(set);
        ReadOnlySpan<char> span = text;
        byte[] bytes = [.. text.Select(unit => (byte)unit)];
        int[] found =
        [
            span.IndexOfAny(values), span.IndexOfAnyExcept(values), span.LastIndexOfAny(values),
            span.LastIndexOfAnyExcept(values), span.IndexOfAny(set), text.LastIndexOf('é'),
            span.LastIndexOfAny(set), span.IndexOfAnyExcept(set), span.LastIndexOfAnyExcept(set),
            bytes.AsSpan().IndexOfAny(SearchValues.Create([.. set.Select(unit => (byte)unit)])),
            span.IndexOfAny(SearchValues.Create([part + "a", set + "b"], Blind)),
            text.LastIndexOf(part, StringComparison.Ordinal), text.IndexOf(part, Blind),
            span.CommonPrefixLength(twin), Math.Sign(string.CompareOrdinal(text.ToUpperInvariant(), twin)),
            Math.Sign(string.Compare(text, twin, Blind)),
            text.GetHashCode(Blind) - text.ToUpperInvariant().GetHashCode(Blind),
            Convert.FromBase64String(Convert.ToBase64String(bytes)).Sum(next => next),
            Convert.ToBase64String([.. bytes, .. bytes, .. bytes], Base64FormattingOptions.InsertLineBreaks).Length,
        ];
        sum = found.Aggregate(sum, (total, next) => total * 31 + (uint)next);
    }

    Console.WriteLine(sum);
}

string[] words = [.. Enumerable.Range(0, 250).Select(index => index == 9 ? null : Text(12))];
string[] expected = [.. words.Order(Comparer<string>.Create(string.CompareOrdinal))];
Array.Sort(words, StringComparer.Ordinal);
Console.WriteLine(words.SequenceEqual(expected));

int[] numbers = [.. Enumerable.Range(0, 100).Select(_ => random.Next(-1000, 1000))];
Console.WriteLine($"{numbers.Min()} {numbers.Max()} {numbers.Sum()} {numbers.Average()}");
try
{
    Console.WriteLine(Enumerable.Repeat(int.MaxValue, 100).ToArray().Sum());
}
catch (OverflowException error)
{
    Console.WriteLine(error.Message);
}

string Text(int longest) => random.GetString("aaaAbB@[`{ \0éÉЖ", random.Next(longest));
