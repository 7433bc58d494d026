using System.Collections.Immutable;

// A builder starts from a version, and neither disturbs the other.
var first = ImmutableSortedDictionary.CreateRange([KeyValuePair.Create("b", 2), KeyValuePair.Create("a", 1)]);
var edits = first.ToBuilder();
Console.WriteLine(ReferenceEquals(edits.ToImmutable(), first));
edits["c"] = 3;
edits.Add("a", 1);
var second = edits.ToImmutable();
Console.WriteLine($"{edits.Remove("a")} {edits.Remove("a")} {edits.GetValueOrDefault("z", -1)} {edits.Count}");
edits["b"] += 10;
Console.WriteLine($"{Show(first)} / {Show(second)} / {Show(edits)} / {Show(edits.Keys)} / {Show(edits.Values)}");
try
{
    edits.Add("b", 0);
}
catch (ArgumentException error)
{
    Console.WriteLine(error.GetType().Name);
}

var names = ImmutableDictionary.CreateBuilder<string, int>();
names.KeyComparer = StringComparer.OrdinalIgnoreCase;
names.AddRange(second);
names.RemoveRange(["A", "nothing"]);
IDictionary<string, int> asInterface = names;
Console.WriteLine($"{names.ToImmutableDictionary()["C"]} {asInterface.ContainsKey("B")} {asInterface.Keys.Count}");

ImmutableSortedSet<int> primes = [7, 2, 5, 3];
var more = primes.ToBuilder();
Console.WriteLine($"{more.Add(11)} {more.Add(11)} {more.Remove(4)} {more.Min} {more.Max} {more[2]}");
more.SymmetricExceptWith([2, 13]);
more.IntersectWith(Enumerable.Range(4, 20));
Console.WriteLine($"{Show(primes)} / {Show(more.ToImmutable())} / {Show(more.Reverse())} {more.Overlaps(primes)}");

var words = ImmutableHashSet.CreateBuilder<string>(StringComparer.OrdinalIgnoreCase);
words.UnionWith(["one", "ONE", "two"]);
words.ExceptWith(["TWO"]);
Console.WriteLine($"{Show(words)} {words.SetEquals(["One"])} {words.ToImmutable().IsSubsetOf(["oNe", "six"])}");

static string Show<T>(IEnumerable<T> items) => string.Join(' ', items);
