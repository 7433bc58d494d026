// One short kernel for each common use of searching, patterns, JSON, wide numbers, dates and ordered collections.
using System.Buffers;
using System.Collections.Immutable;
using System.Diagnostics;
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

var random = new Random(1);
var epoch = new DateTime(2020, 1, 1);
int[] numbers = [.. Enumerable.Range(0, 10_000).Select(_ => random.Next(1_000_000))];
decimal[] amounts = [.. numbers.Select(n => n / 100m)];
string[] words = [.. numbers.Select(n => "word"[..(n % 4 + 1)] + n % 3000)];
string[] lines = [.. numbers.Select((n, i) => $"{n}, {words[i]},{amounts[i]} ,north ridge,{i % 7}")];
string[] paths = [.. numbers.Select((n, i) => $"games/assets/levels/northern/{words[i]}/tile{n}.png")];
string[] stamps = [.. numbers.Select(n => epoch.AddMinutes(n).ToString("yyyy-MM-dd HH:mm:ss"))];
string text = string.Join('\n', lines);

var vowels = SearchValues.Create("aeiouAEIOU");
var byPath = paths.Distinct().ToDictionary(path => path, path => path.Length, StringComparer.OrdinalIgnoreCase);
Race("find_ignoring_case", () => lines.Sum(line => line.IndexOf("RIDGE", StringComparison.OrdinalIgnoreCase)));
Race("find_last", () => paths.Sum(path => path.LastIndexOf('/') + path.LastIndexOf("set", StringComparison.Ordinal)));
Race("find_any", () => lines.Sum(line => line.AsSpan().IndexOfAny(vowels)));
Race("long_search", () => text.IndexOf("south ridge", StringComparison.Ordinal) + text.IndexOfAny(['!', '?', '#']));
Race("long_edit", () => text.Replace("north", "n").Length + text.ToUpperInvariant().Length + text.Split('\n').Length);
Race("long_keys", () => paths.Sum(path => byPath[path]));
Race("sort_strings", () => words.Order(StringComparer.Ordinal).ToArray()[9].Length);

var fields = new Regex(@"^(\d+), (\w+),([\d.]+) ,");
var compiled = new Regex(@"[a-z]+\d{4}|ridge,[45]", RegexOptions.Compiled);
Race("regex_groups", () => lines.Sum(line => fields.Match(line).Groups[2].Value.Length));
Race("regex_scan", () => Regex.Matches(text, @"\bwo\w*9\b").Count);
Race("regex_replace", () => Regex.Replace(text, @"\s+", "_").Length);
Race("regex_compiled", () => compiled.Count(text));

List<Order> orders =
    [.. Enumerable.Range(0, 1000).Select(i => new Order(i, lines[i], [words[i], "x"], epoch.AddHours(i), amounts[i]))];
string json = JsonSerializer.Serialize(orders);
Race("json_write", () => JsonSerializer.Serialize(orders).Length);
Race("json_read", () => JsonSerializer.Deserialize<List<Order>>(json)!.Count);
Race("json_nodes", () => JsonNode.Parse(json)!.AsArray().Sum(order => (int)order!["Id"]!));

BigInteger modulus = BigInteger.Pow(10, 40) + 7;
Race("decimal_interest", () => (long)amounts.Sum(amount => Math.Round(amount * 1.0725m, 2)));
Race("decimal_divide", () => (long)amounts.Sum(amount => Math.Round(amount / 12m, 2)));
Race("decimal_text", () => amounts.Sum(amount => amount.ToString("N2").Length));
Race("factorial", () => Enumerable.Range(1, 2000).Aggregate(BigInteger.One, (all, n) => all * n).ToString().Length);
Race("modular", () => (long)(numbers.Aggregate(BigInteger.One, (all, n) => (all * all + n) % modulus) % 1000));

Race("date_parse", () => stamps.Sum(stamp => DateTime.ParseExact(stamp, "yyyy-MM-dd HH:mm:ss", null).Hour));
Race("date_text", () => numbers.Sum(n => epoch.AddSeconds(n).ToString("O").Length));

Race("sorted_strings", () => new SortedSet<string>(words, StringComparer.Ordinal).Count);
Race("immutable_edits", () => numbers.Aggregate(ImmutableDictionary<int, int>.Empty, WithKey).Count);

static ImmutableDictionary<int, int> WithKey(ImmutableDictionary<int, int> map, int key)
{
    var builder = map.ToBuilder();
    builder[key] = key;
    return builder.ToImmutable();
}

static void Race(string name, Func<long> work)
{
    Console.WriteLine($"{name}: {work()}");
    TimeSpan best = TimeSpan.MaxValue;
    for (long first = Stopwatch.GetTimestamp(); Stopwatch.GetElapsedTime(first).TotalSeconds < 0.4;)
    {
        long start = Stopwatch.GetTimestamp();
        work();
        best = TimeSpan.FromTicks(Math.Min(best.Ticks, Stopwatch.GetElapsedTime(start).Ticks));
    }
    Console.Error.WriteLine($"{name}={best.TotalMilliseconds:F3}");
}

sealed record Order(int Id, string Customer, List<string> Tags, DateTime When, decimal Total);
