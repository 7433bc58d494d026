using System.Buffers.Text;
using System.CodeDom.Compiler;
using System.Collections.ObjectModel;
using System.Drawing;
using System.Numerics;
using System.Text;
using System.Text.RegularExpressions;

// Generic math over the types that are not plain numbers.
Console.WriteLine($"{(int)Sum(['a', 'b'])} {Sum([new Complex(1, 2), new Complex(3, -5)])}");
Console.WriteLine($"{(int)Convert<int, char>(66)} {Convert<char, double>('z')} {Convert<double, Complex>(2.5)}");
Console.WriteLine($"{Bytes(0x01020304)} {Bytes((short)-2)} {Bytes(ulong.MaxValue - 1)}");

// Looking up by a span makes no string, and adding does.
var counts = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase);
var bySpan = counts.GetAlternateLookup<ReadOnlySpan<char>>();
var seen = new HashSet<string>();
var seenBySpan = seen.GetAlternateLookup<ReadOnlySpan<char>>();
const string Line = "to be, or not TO be";
foreach (Range range in Regex.EnumerateSplits(Line, "[ ,]+"))
{
    ReadOnlySpan<char> word = Line.AsSpan()[range];
    bySpan[word] = bySpan.TryGetValue(word, out int count) ? count + 1 : 1;
    Console.Write(seenBySpan.Add(word) ? '+' : '=');
}
Console.WriteLine($" {string.Join(' ', counts)} {string.Join(' ', seen)}");
Console.WriteLine($"{bySpan.Remove("BE".AsSpan())} {bySpan.ContainsKey("be".AsSpan())} {seenBySpan.Contains("or")}");

Console.WriteLine($"{Ascii.IsValid("plain")} {Ascii.IsValid("café")} {Ascii.EqualsIgnoreCase("Host"u8, "hOST")}");
for (int length = 0; length < 5; length++)
{
    byte[] bytes = [.. Enumerable.Range(251, length).Select(value => (byte)value)];
    string text = Base64Url.EncodeToString(bytes);
    Console.WriteLine($"[{text}] {Base64Url.DecodeFromChars(text).SequenceEqual(bytes)}");
}

// Replacing and splitting, around the width of a vector and the size of the first buffer of positions.
int hash = 0;
foreach (int repeats in new[] { 0, 1, 3, 7, 8, 9, 31, 64, 65, 129, 700 })
{
    string text = string.Concat(Enumerable.Repeat("ab,, c;", repeats));
    string[] results =
    [
        text.Replace(',', '-'), text.Replace("ab", "x"), text.Replace(",", "<>"), text.Replace(";ab", null),
        text.Replace("AB", "y", StringComparison.OrdinalIgnoreCase), string.Join('|', text.Split(',')),
        string.Join('|', text.Split(',', 3)), string.Join('|', text.Split(',', ';')),
        string.Join('|', text.Split(',', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries)),
    ];
    hash = results.SelectMany(result => result + "\n").Aggregate(hash, (sum, letter) => sum * 31 + letter);
}
Console.WriteLine(hash);

string[] words = ["pear", "fig", "apple", "kiwi", "fig", "plum"];
var stream = words.ToAsyncEnumerable();
Console.WriteLine(string.Join(' ', await stream.OrderBy(w => w.Length).ThenByDescending(w => w).ToListAsync()));
Console.WriteLine(string.Join(' ', await stream.Except(stream.Take(2)).Zip(stream).ToListAsync()));
Console.WriteLine(await stream.Select(word => word.Length).AverageAsync());
var pairs = stream.Join(stream, left => left[0], right => right[0], (left, right) => left + right);
Console.WriteLine(string.Join(' ', await pairs.ToListAsync()));
Console.WriteLine(string.Join(' ', words.AsParallel().OrderByDescending(w => w.Length).ThenBy(w => w).ToArray()));
await Task.Delay(TimeSpan.FromMilliseconds(1), TimeProvider.System);

ReadOnlyCollection<int> fixedList = [3, 1, 2];
Color sky = Color.FromArgb(128, 30, 144, 255);
Console.WriteLine($"{fixedList[2]} {sky} {sky.ToArgb():X8} {sky.GetHue():F2} {sky.GetBrightness():F3} {Color.Red}");

var outline = new IndentedTextWriter(Console.Out, "..") { Indent = 1 };
outline.WriteLine("first");
outline.Indent++;
outline.Write(12);
outline.WriteLine(" and {0}\nunindented", 'x');
outline.WriteLine();
outline.Indent -= 5;
outline.WriteLine(true);

static T Sum<T>(T[] values) where T : INumberBase<T> => values.Aggregate(T.Zero, (sum, value) => sum + value);

static TTo Convert<TFrom, TTo>(TFrom value) where TFrom : INumberBase<TFrom> where TTo : INumberBase<TTo> =>
    TTo.CreateChecked(value);

static string Bytes<T>(T value) where T : IBinaryInteger<T>
{
    byte[] bytes = new byte[value.GetByteCount()];
    value.WriteBigEndian(bytes);
    return $"{System.Convert.ToHexString(bytes)}={T.ReadBigEndian(bytes, isUnsigned: !T.IsNegative(value))}";
}
