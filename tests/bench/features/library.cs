// One short kernel for each of the commonest uses of the library, on small and large inputs, to find slow paths.
using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Diagnostics;
using System.Text;
using System.Text.Json;

var random = new Random(1);
int[] numbers = [.. Enumerable.Range(0, 10_000).Select(_ => random.Next(1_000_000))];
string[] words = [.. numbers.Select(n => "word"[..(n % 4 + 1)] + n % 3000)];
string[] digits = [.. numbers.Select(n => n.ToString())];
string[] prices = [.. numbers.Select(n => (n / 100.0).ToString("F2"))];
string[] lines = [.. numbers.Select((n, i) => $"{n}, {words[i]},{prices[i]} ,north ridge,{i % 7}")];
int[][] rows = [.. numbers.Chunk(8)];
List<Item> items = [.. numbers.Select((n, i) => new Item(n, words[i], n / 100.0))];
string text = string.Join(' ', words);

Time("int_text", 30, () => Each(i => numbers[i].ToString().Length));
Time("int_parse", 30, () => Each(i => int.Parse(digits[i])));
Time("double_parse", 10, () => Each(i => (long)double.Parse(prices[i])));
Time("fixed_text", 5, () => Each(i => (numbers[i] / 7.0).ToString("F3").Length));
Time("interpolate", 10, () => Each(i => $"{words[i]}:{numbers[i]} at {i}".Length));
Time("padded", 5, () => Each(i => $"{words[i],-10}{numbers[i]:D8} {i:X4} {i,6}".Length));
Time("format", 5, () => Each(i => string.Format("{0} has {1}", words[i], i).Length));
Time("builder", 20, () => { var b = new StringBuilder(); for (int i = 0; i < words.Length; i++) b.Append(words[i]).Append(' ').Append(i).Append(", "); return b.ToString().Length; });
Time("small_builder", 10, () => Each(i => new StringBuilder().Append(words[i]).Append('=').Append(lines[i]).ToString().Length));
Time("substring", 30, () => Each(i => lines[i].Substring(3, i % 12).Trim().Length));
Time("split_line", 5, () => Each(i => lines[i].Split(',').Length));
Time("split_any", 5, () => text.Split([' ', ',', '.'], StringSplitOptions.RemoveEmptyEntries).Length);
Time("search", 20, () => Each(i => lines[i].IndexOf('w') + (lines[i].Contains("ridge") ? 1 : 0) + (lines[i].EndsWith(",3", StringComparison.Ordinal) ? 1 : 0)));
Time("replace", 10, () => Each(i => lines[i].Replace("north", "south").Length + lines[i].Replace(',', ';').Length));
Time("case", 20, () => Each(i => words[i].ToUpperInvariant().Length + (words[i].Equals("WORD3", StringComparison.OrdinalIgnoreCase) ? 1 : 0)));
Time("join", 20, () => string.Join(", ", words).Length + string.Join(",", numbers).Length);
Time("char_arrays", 10, () => Each(i => { char[] c = words[i].ToCharArray(); Array.Sort(c); Array.Reverse(c); return new string(c)[0]; }));
Time("char_classes", 50, () => { long t = 0; foreach (char c in text) t += char.IsLetter(c) ? char.ToLowerInvariant(c) : char.IsWhiteSpace(c) ? 1 : 2; return t; });
Time("utf8", 10, () => Each(i => Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(lines[i])).Length));
Time("ignore_case_keys", 20, () => new HashSet<string>(words, StringComparer.OrdinalIgnoreCase).Count);
Time("small_lists", 20, () => Each(i => { var l = new List<int>(); for (int j = 0; j < i % 20; j++) l.Add(j); return l.ToArray().Length + l.IndexOf(5); }));
Time("small_maps", 5, () => Each(i => { var d = new Dictionary<string, int>(); for (int j = 0; j < i % 10; j++) d[words[j]] = j; return d.Count; }));
Time("small_copies", 50, () => { var to = new int[8]; return Each(i => { Array.Copy(rows[i / 8], to, i % 8); int n = to[0]; Array.Clear(to); Array.Fill(to, n); return to[7]; }); });
Time("sort_by", 3, () => { var l = new List<Item>(items); l.Sort((a, b) => a.Price.CompareTo(b.Price)); return l[9].Id; });
Time("sort_doubles", 5, () => { double[] a = Array.ConvertAll(numbers, n => n / 3.0); Array.Sort(a); return (long)a[9]; });
Time("sorted_map", 3, () => { var d = new SortedDictionary<int, int>(); foreach (int n in numbers) d[n % 5000] = d.GetValueOrDefault(n % 5000) + 1; return d.Sum(p => p.Value); });
Time("heap", 5, () => { var q = new PriorityQueue<int, int>(); foreach (int n in numbers) q.Enqueue(n, n); long t = 0; while (q.TryDequeue(out int n, out _)) t = t * 3 + n; return t; });
Time("concurrent", 10, () => { var d = new ConcurrentDictionary<int, int>(); var q = new ConcurrentQueue<int>(numbers); while (q.TryDequeue(out int n)) d.AddOrUpdate(n % 3000, 1, (_, c) => c + 1); return d.Count; });
Time("immutable", 1, () => { var d = ImmutableDictionary<int, int>.Empty; foreach (int n in numbers) d = d.SetItem(n, n); return d.Count; });
Time("linq_small", 30, () => { long t = 0; foreach (var r in rows) t += r.Where(n => n % 2 == 0).Select(n => n / 2).ToList().Count + r.Max() + r.Sum() + r.OrderBy(n => n).First(); return t; });
Time("linq_order", 3, () => items.OrderBy(x => x.Name, StringComparer.Ordinal).ThenByDescending(x => x.Price).ToList()[9].Id);
Time("linq_group", 10, () => items.GroupBy(x => x.Name).ToDictionary(g => g.Key, g => g.Average(x => x.Price)).Count);
Time("linq_join", 5, () => items.Join(numbers, x => x.Id, n => n, (x, n) => x.Name).Distinct().Count());
Time("linq_text", 20, () => text.Count(char.IsDigit) + new string([.. text.Reverse().Where(char.IsLetter)]).Length);
Time("awaits", 20, () => Awaits(numbers).Result);
Time("yields", 2, () => Task.Run(async () => { for (int i = 0; i < 10_000; i++) await Task.Yield(); return 1; }).Result);
Time("tasks", 2, () => Task.WhenAll(numbers.Select(n => Task.Run(() => (long)n))).Result.Sum());
Time("throws", 1, () => Each(i => { try { return int.Parse(i % 10 == 0 ? words[i] : digits[i]); } catch (FormatException e) { return e.Message.Length; } }));
Time("reflection", 10, () => { var p = typeof(Item).GetProperty("Id")!; return Each(i => (int)p.GetValue(items[i])! + items[i].GetType().Name.Length); });
Time("dates", 3, () => Each(i => { var d = new DateTime(2020, 1, 1).AddMinutes(numbers[i]); return d.Month + d.Day + d.ToString("yyyy-MM-dd HH:mm").Length; }));
Time("record_text", 3, () => Each(i => items[i].ToString().Length));
Time("hash_codes", 50, () => Each(i => HashCode.Combine(i, numbers[i], 3L) == 0 ? 0 : 1));
Time("money", 20, () => { decimal t = 0; foreach (int n in numbers) { decimal p = n * 0.01m; if (p > 50m) t += p * 3 - 1.5m; } return (long)t; });
Time("binary_streams", 20, () => { var s = new MemoryStream(); var w = new BinaryWriter(s); foreach (int n in numbers) w.Write(n); s.Position = 0; var r = new BinaryReader(s); return Each(_ => r.ReadInt32()); });
Time("text_streams", 10, () => { var w = new StringWriter(); foreach (var l in lines) w.WriteLine(l); var r = new StringReader(w.ToString()); return Each(_ => r.ReadLine()!.Length); });
Time("serializer", 1, () => JsonSerializer.Deserialize<List<Item>>(JsonSerializer.Serialize(items))!.Count);
Time("grids", 50, () => { var g = new int[100, 100]; for (int i = 0; i < g.GetLength(0); i++) for (int j = 0; j < g.GetLength(1); j++) g[i, j] = i ^ j; long t = 0; foreach (int n in g) t += n; return t; });
Time("clones", 30, () => Each(i => ((int[])rows[i / 8].Clone())[1] + rows[i / 8][2..5].Length + rows[i / 8].ToArray()[0]));
Time("span_edits", 200, () => { Span<int> s = new int[10_000]; s.Fill(3); numbers.AsSpan(0, 5000).CopyTo(s); s.Reverse(); return s.IndexOf(numbers[9]) + s.LastIndexOf(3); });
Time("list_queries", 30, () => { var l = new List<int>(numbers); l.RemoveAll(n => n % 3 == 0); l.Reverse(); return l.FindIndex(n => n == 7) + l.ConvertAll(n => n + 1L).Count + (l.Contains(-1) ? 1 : 0); });
Time("set_algebra", 10, () => { var s = new HashSet<int>(numbers); s.IntersectWith(numbers.Take(7000)); s.ExceptWith(rows[3]); return new HashSet<int>(s).Count; });
Time("map_copies", 20, () => { var d = rows.ToDictionary(r => r, r => r[0]); return new Dictionary<int[], int>(d).Values.Sum() + d.Keys.ToList().Count; });
Time("reused_maps", 10, () => { var d = new Dictionary<long, int>(); return Each(i => { d.Clear(); foreach (int n in rows[i / 8]) d.TryAdd(n, i); return d.Count; }); });
Time("builder_edits", 20, () => { var b = new StringBuilder("start"); return Each(i => { b.Insert(0, words[i]).Append('x', 2).Remove(1, words[i].Length); b.Length -= 2; b[0] = 'a'; return b[2]; }); });
Time("append_chars", 10, () => Each(i => { string s = ""; foreach (char c in words[i]) s += c; return s.Length; }));
Time("long_concat", 10, () => Each(i => (words[i] + ", " + digits[i] + ", " + prices[i] + ".").Length));
Time("rounding", 30, () => Each(i => (long)(Math.Round(numbers[i] / 7.0, 2) + Math.Round(i / 2.0, MidpointRounding.AwayFromZero)) + Convert.ToInt32(i / 3.0)));
Time("radix_text", 5, () => Each(i => Convert.ToInt32(Convert.ToString(numbers[i], 2), 2) + numbers[i].ToString("X").Length + numbers[i].ToString("N0").Length));
Time("decimal_casts", 5, () => Each(i => (int)(decimal)(numbers[i] / 100.0) + decimal.Parse(prices[i]).ToString().Length));
Time("wide_products", 30, () => Each(i => (long)((UInt128)(ulong)numbers[i] * 0xFEDCBA9876543211 % 1_000_000_000_039)));
Time("linq_ends", 10, () => Each(i => rows[i / 8].Last() + rows[i / 8].Skip(2).First() + rows[i / 8].Count() + (rows[i / 8].SequenceEqual(rows[0]) ? 1 : 0)));
Time("linq_totals", 200, () => numbers.Min() + (long)numbers.Average() + digits.Max(d => d.Length) + Enumerable.Range(0, 10_000).ToArray().Sum());
Time("activator", 20, () => Each(i => Activator.CreateInstance(typeof(List<int>)) is List<int> l ? l.Count + 1 : 0));
Time("invoke", 10, () => { var m = typeof(Item).GetMethod("Equals", [typeof(Item)])!; return Each(i => (bool)m.Invoke(items[i], [items[7]])! ? 1 : 0); });
Time("completions", 10, () => Each(i => { var source = new TaskCompletionSource<int>(); var next = After(source.Task); source.SetResult(i); return next.Result; }));

static long Each(Func<int, long> work)
{
    long total = 0;
    for (int i = 0; i < 10_000; i++) total += work(i);
    return total;
}

static async Task<long> Awaits(int[] numbers)
{
    long total = 0;
    foreach (int n in numbers) total += await Half(n) + await Twice(n);
    return total;

    static async Task<int> Half(int n) => await Task.FromResult(n) / 2;
    static async ValueTask<int> Twice(int n) => await new ValueTask<int>(n) * 2;
}

static async Task<int> After(Task<int> task) => await task + 1;

static void Time(string name, int repeats, Func<long> work)
{
    var (best, result, all) = (double.MaxValue, 0L, Stopwatch.StartNew());
    for (int round = 0; round < 5 || all.ElapsedMilliseconds < 400; round++)
    {
        var watch = Stopwatch.StartNew();
        for (int i = 0; i < repeats; i++) result = work();
        best = Math.Min(best, watch.Elapsed.TotalMilliseconds);
    }
    Console.WriteLine($"{name}: {result}");
    Console.Error.WriteLine($"{name}={best:F3}");
}

sealed record Item(int Id, string Name, double Price);
