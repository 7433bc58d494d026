// Sweeps the lengths and sizes at which the library changes method, and prints a digest of each kind of result.
using System.Text;

var random = new Random(7);
ulong digest = 0;

Sweep("copies", () =>
{
    byte[] bytes = [.. Enumerable.Range(0, 100).Select(n => (byte)n)];
    Array.Copy(bytes, random.Next(20), bytes, random.Next(20), random.Next(70));
    string[] names = [.. Enumerable.Range(0, random.Next(12)).Select(n => n.ToString())];
    Array.Resize(ref names, random.Next(12));
    var grid = new int[random.Next(4), random.Next(4), 5];
    Note($"{grid.GetLength(0)} {grid.GetLength(1)} {grid.GetLength(2)} " +
        $"{grid.GetLength(random.Next(3))} {bytes.GetLength(0)}");
    Note(Convert.ToHexString(bytes) + string.Join('/', names));
});
Sweep("text searches", () =>
{
    string text = Text("abc\u0161", random.Next(3) == 0 ? 300 : 30) + Text("xyz", 3), pattern = Text("abc", 5);
    Note($"{text.IndexOf('x')} {text.IndexOf(pattern, StringComparison.Ordinal)} {text.IndexOfAny(['x', 'y'])}");
    Note($"{text.AsSpan().Count('a')} {text.AsSpan().StartsWith(pattern)} {text.Replace('a', 'b')}");
    Note(text.Replace("ab", pattern) + text.PadLeft(20, '.') + text.PadRight(20));
    Note($"{text.IndexOf(text[random.Next(text.Length + 1)..], StringComparison.Ordinal)}");
    var options = (StringSplitOptions)random.Next(4);
    Note(string.Join('|', text.Split('a', random.Next(9), options)) +
        string.Join('|', text.Split(['b', '!'], options)));
});
Sweep("number searches", () =>
{
    Search(n => (byte)n);
    Search(n => (short)-n);
    Search(n => (DayOfWeek)n);
    Search(n => (long)n << 33);
});
Sweep("comparisons", () =>
{
    string common = Text("a", 20), left = common + Text("aA\0@`éÉ", 3), right = common + Text("aA\0@`éÉ", 3);
    var folding = StringComparer.OrdinalIgnoreCase;
    Note($"{Math.Sign(string.CompareOrdinal(left, right))} {left == right} {folding.Equals(left, right)}");
    Note($"{Math.Sign(folding.Compare(left, right))} {new HashSet<string>([left, right], folding).Count}");
});
Sweep("integers", () =>
{
    long value = (random.Next(2) == 0 ? Signed() : (long)Math.Pow(10, random.Next(19)) - random.Next(2));
    string text = value.ToString();
    int radix = 1 << random.Next(3, 5);
    Note($"{value:X} {(int)value:x3} {value:D4} {Convert.ToString((short)value, 2)} {Convert.ToString(value, radix)}");
    Note($"{Convert.ToInt64(Convert.ToString(value, radix), radix)}");
    Note($"{text} {(int)value} {(ulong)value} {(sbyte)value,6} {(DayOfWeek)(value % 9)} " +
        string.Format("{0}", (int)value));
    Note($"{long.Parse(text)} {int.TryParse(text, out int a)}{a} {byte.TryParse(text, out byte b)}{b}");
    Note($"{ulong.TryParse(Text("-019 ", 5), out ulong c)}{c} {long.MinValue + random.Next(2)}");
});
Sweep("doubles", () =>
{
    double value = Signed() / Math.Pow(10, random.Next(-5, 30));
    Note($"{value} {(float)value} {value:E3} {double.Parse(value.ToString()) == value}");
    Note($"{double.TryParse(Text("-.0123456789", 22), out double read)}{read}");
});
Sweep("decimals", () =>
{
    decimal left = Amount(), right = random.Next(9) == 0 ? -left : Amount();
    Note($"{left.CompareTo(right)} {Math.Round(left, random.Next(5))}");
    foreach (var operation in new[] { decimal.Add, decimal.Subtract, decimal.Multiply, decimal.Divide })
    {
        try
        {
            Note(operation(left, right).ToString());
        }
        catch (ArithmeticException error)
        {
            Note(error.GetType().Name);
        }
    }
});
Sweep("orders", () =>
{
    double[] values =
        [.. Enumerable.Range(0, random.Next(40)).Select(_ => random.Next(-50, 50) / (random.Next(60) - 9.0))];
    Array.Sort(values);
    string[] words = [.. values.Select(_ => random.Next(30) == 0 ? null : Text("a", 9) + Text("b\0ÿĀ", 3))];
    Note(string.Join(' ', values));
    Note(string.Join(' ', words.Index().OrderByDescending(pair => pair.Item, StringComparer.Ordinal)));
});
var set = new SortedSet<int>();
Sweep("sorted sets", () =>
    Note($"{set.Add(random.Next(2000))} {set.Remove(random.Next(2000))} " +
        $"{set.GetViewBetween(500, random.Next(500, 2100)).Count}"));
Sweep("lines and dates", () =>
{
    var reader = new StringReader(Text("abcdef\r\n", 30));
    Note($"{reader.ReadLine() ?? "end"} {reader.ReadLine() ?? "end"} {reader.ReadToEnd()}");
    Note(Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(Text("abcdefgé", 9))));
    var moment = new DateTime(random.NextInt64(DateTime.MaxValue.Ticks));
    Note(moment.ToString("d dd ddd M MMM y yyy yyyyy h HH m sss.FF tt"));
});

void Sweep(string name, Action trial)
{
    digest = 0;
    for (int i = 0; i < 1000; i++) trial();
    Console.WriteLine($"{name}: {digest:X16}");
}

void Note(string text)
{
    foreach (char next in text + ";") digest = (digest ^ next) * 0x100000001B3;
}

void Search<T>(Func<int, T> make)
{
    T[] items =
        [.. Enumerable.Range(0, random.Next(random.Next(4) == 0 ? 300 : 20)).Select(_ => make(random.Next(90)))];
    T[] copy = [.. items.Select(item => random.Next(40) == 0 ? make(99) : item)];
    Note($"{Array.IndexOf(items, make(random.Next(90)))} {items.AsSpan().SequenceEqual(copy)}");
    var distinct = new HashSet<T>(new HashSet<T>(items)) { make(98) };
    Array.Reverse(items);
    Note(string.Join(' ', items) + string.Join(' ', distinct) + copy.Count(distinct.Contains));
}

string Text(string alphabet, int limit) =>
    string.Concat(Enumerable.Range(0, random.Next(limit)).Select(_ => alphabet[random.Next(alphabet.Length)]));

long Signed() => (random.NextInt64() >> random.Next(63)) * (random.Next(2) * 2 - 1);

decimal Amount()
{
    long low = Signed();
    int high = random.Next(5) == 0 ? random.Next() >> random.Next(31) : 0;
    byte scale = (byte)random.Next(random.Next(29) + 1);
    return new decimal((int)Math.Abs(low), (int)(Math.Abs(low) >> 32), high, low < 0, scale);
}
