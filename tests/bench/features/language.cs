// One short kernel for each of many features of the language and library, to find slow paths.
using System.Diagnostics;
using System.Numerics;
using System.Text;

var random = new Random(1);
int[] numbers = [.. Enumerable.Range(0, 10_000).Select(_ => random.Next(1_000_000))];
string[] words = [.. numbers.Select(n => "w" + n % 3000)];
string text = string.Join(' ', words);
Shape[] shapes = [.. numbers.Select<int, Shape>(n => (n % 4) switch { 0 => new Circle(n), 1 => new Box(n, 2), 2 => new Box(3, 3), _ => new Line(n) })];

Time("patterns", 300, () => { long t = 0; foreach (var s in shapes) t += s switch { Circle { R: > 500 } c => c.R, Box(var w, var h) when w == h => w, Box b => b.W, IMeasured m => m.Size, _ => 0 }; return t; });
Time("records", 100, () => { var set = new HashSet<Box>(); foreach (int n in numbers) set.Add(new Box(n % 70, n % 50) with { H = n % 30 }); return set.Count; });
Time("tuple_keys", 100, () => { var map = new Dictionary<(int, string), int>(); for (int i = 0; i < numbers.Length; i++) map[(i & 3, words[i])] = i; return map.Count; });
Time("nullable", 1000, () => { int? best = null; foreach (int n in numbers) { int? v = n % 3 == 0 ? null : n; if (v > best || best is null) best = v; } return best ?? 0; });
Time("enums", 30, () => { long t = 0; foreach (int n in numbers) { var d = (DayOfWeek)(n % 7); t += d.ToString().Length + (d.HasFlag(DayOfWeek.Monday) ? 1 : 0) + (int)Enum.Parse<DayOfWeek>("Friday"); } return t; });
Time("string_switch", 300, () => { long t = 0; foreach (var w in words) t += w switch { "w1" => 1, "w22" => 2, "w333" => 3, "w1000" => 4, "w2000" => 5, "w5" => 6, "w77" => 7, "w2999" => 8, _ => 0 }; return t; });
Time("concat", 100, () => { long t = 0; for (int i = 1; i < words.Length; i++) t += (words[i] + "-" + words[i - 1] + i).Length; return t; });
Time("builder_chars", 200, () => { var b = new StringBuilder(); foreach (char c in text) b.Append(char.IsDigit(c) ? c : char.ToUpper(c)); return b.ToString().Length; });
Time("split", 200, () => text.Split(' ').Length + text.Replace("w1", "x").Length + text.ToUpperInvariant().IndexOf("W2999 "));
Time("string_sort", 20, () => { var copy = (string[])words.Clone(); Array.Sort(copy, StringComparer.Ordinal); return copy[5000].Length; });
Time("doubles_text", 10, () => { long t = 0; foreach (int n in numbers) t += (long)double.Parse((n / 7.0).ToString()); return t; });
Time("maths", 100, () => { double t = 0; foreach (int n in numbers) t += Math.Sin(n) * Math.Exp(-n / 1e6) + Math.Pow(n, 0.3) + Math.Log(n + 1) + n % 7.5; return (long)t; });
Time("division", 500, () => { long t = 0; int d = numbers[0] % 97 + 3; foreach (int n in numbers) t += n / d + (t + n) % (d + 1000); return t; });
Time("checked", 1000, () => { long t = 0; checked { foreach (int n in numbers) t += (long)n * (n & 255) - (short)(n & 1023); } return t; });
Time("decimal", 50, () => { decimal t = 0; foreach (int n in numbers) t += Math.Round(n * 1.07m / 3, 2); return (long)t; });
Time("big_integer", 20, () => { BigInteger f = 1; for (int i = 2; i < 3000; i++) f *= i; return f.ToString().Length; });
Time("generic_math", 2000, () => Total<int>(numbers));
Time("lock", 300, () => { var gate = new object(); long t = 0; foreach (int n in numbers) lock (gate) t += n; return t; });
Time("events", 300, () => { long t = 0; Action<int> all = n => t += n; all += n => t ^= n; all += n => t--; foreach (int n in numbers) all(n); return t; });
Time("closures", 100, () => { var list = new List<Func<int>>(); foreach (int n in numbers) list.Add(() => n + list.Count); return list.Sum(f => (long)f()); });
Time("interface_list", 500, () => { IList<int> list = numbers; long t = 0; for (int i = 0; i < list.Count; i++) t += list[i]; foreach (int n in list) t -= n / 2; return t; });
Time("stack_queue", 300, () => { var (s, q) = (new Stack<int>(), new Queue<int>()); foreach (int n in numbers) { s.Push(n); q.Enqueue(n); if (n % 3 == 0) q.Enqueue(s.Pop() + q.Dequeue()); } return s.Count + q.Peek(); });
Time("sorted_set", 20, () => { var set = new SortedSet<int>(numbers); foreach (int n in numbers) if (!set.Add(n + 1)) set.Remove(n); return set.Count + set.Min; });
Time("list_edits", 100, () => { var list = new List<int>(); foreach (int n in numbers.AsSpan(0, 3000)) { int at = list.BinarySearch(n); list.Insert(at < 0 ? ~at : at, n); } return list.IndexOf(list[^1]); });
Time("small_arrays", 300, () => { long t = 0; foreach (int n in numbers) { var a = new int[n % 8 + 1]; a[^1] = n; t += a.Length + a[0]; } return t; });
Time("large_arrays", 300, () => { var a = new double[200_000]; a[777] = 1; return (long)a.Sum(); });
Time("stackalloc", 300, () => { long t = 0; foreach (int n in numbers) t += Digits(n); return t; });
Time("covariant_store", 500, () => { object[] slots = new Shape[64]; for (int i = 0; i < shapes.Length; i++) slots[i & 63] = shapes[i]; return slots.Length; });
Time("large_structs", 100, () => { var m = Matrix4x4.Identity; foreach (int n in numbers) m = Matrix4x4.CreateTranslation(n & 1, 0, 1) * m; return (long)m.M43; });
Time("vector3", 500, () => { var v = Vector3.Zero; foreach (int n in numbers) v += Vector3.Cross(new Vector3(n & 3, 1, 2), Vector3.UnitY); return (long)v.Z; });
Time("linked_nodes", 20, () => { var list = new LinkedList<int>(); for (int i = 0; i < 300_000; i++) list.AddLast(i); return list.Count; });
Time("random", 300, () => { var r = new Random(2); long t = 0; for (int i = 0; i < 10_000; i++) t += r.Next(100) + (int)(r.NextDouble() * 4); return t; });
Time("regex", 30, () => System.Text.RegularExpressions.Regex.Matches(text, @"w(\d)\d*7\b").Count);

static T Total<T>(ReadOnlySpan<T> values) where T : INumber<T>
{
    T total = T.Zero;
    foreach (T value in values) total += value;
    return total;
}

static int Digits(int n)
{
    Span<int> digits = stackalloc int[10];
    int count = 0, total = 0;
    for (; n > 0; n /= 10) digits[count++] = n % 10;
    foreach (int digit in digits[..count]) total = total * 3 + digit;
    return total;
}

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

interface IMeasured { int Size { get; } }
abstract record Shape;
sealed record Circle(int R) : Shape;
sealed record Box(int W, int H) : Shape;
sealed record Line(int Size) : Shape, IMeasured;
