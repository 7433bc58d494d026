using System.Collections;
using System.Runtime.CompilerServices;

var shelf = new Shelf { Name = "top", Books = { "a", "b" }, Sizes = { [Trace("k")] = 1 }, Corner = { X = 1, Y = 2 } };
Console.WriteLine($"{shelf.Name} {shelf.Books.Count} {shelf.Sizes["k"]} {shelf.Corner.Y}");

Dictionary<string, List<int>> lists = new() { { "odd", [1, 3] }, { "even", new() { 2 } } };
int[] all = [0, .. lists["odd"], .. lists["even"].Select(x => x * 2), 5];
HashSet<long> unique = [.. all, 5];
IReadOnlyList<object> mixed = [1, "two", null];
Bag bag = [3, 4];
Console.WriteLine($"{string.Join(",", all)} {unique.Count} {mixed.Count} {bag.Sum()}");

all[^1]++;
shelf.Books[^1] += "!";
Index second = 1;
Range middle = 1..^1;
Console.WriteLine($"{all[^1]} {shelf.Books[1]} {all[second]} {all[middle].Length} {"hello"[middle]} {"hello"[^2..]} {all.AsSpan()[..2].Length}");

int[,] table = { { 1, 2, 3 }, { 4, 5, 6 } };
var jagged = new[] { new[] { 1.5, 2 }, null };
Console.WriteLine($"{table[1, 2]} {table.GetLength(1)} {jagged[0][1L]} {jagged[1]?[0] ?? -1} {jagged[0]?.Length}");

var person = new { shelf.Name, Age = 3 };
var moved = shelf.Corner with { X = 9 };
Console.WriteLine($"{person with { Age = 4 }} {moved.X} {shelf.Corner.X}");

Four four = default;
four[0] = 1;
four[^1] = 4;
Span<int> view = four;
Console.WriteLine($"{view[3]} {four[1..].Length}");

Shelf absent = null;
absent?.Name = Trace("never");
shelf?.Name += "most";
var wide = (1, 2, 3, 4, 5, 6, 7, eighth: 8, 9);
wide.Item9++;
Console.WriteLine($"{shelf.Name} {wide.eighth + wide.Item9} {new Point().X} {Make<List<int>>().Count}");

Console.WriteLine($"{new Measured()[^3..^1]} {new Measured()[1..2]} {new Measured()[middle]}");

FormattableString formattable = $"{{{1,3}}} {2.5:F2}";
Console.WriteLine($"{formattable.Format} {formattable}");

static string Trace(string text)
{
    Console.Write($"<{text}>");
    return text;
}

static T Make<T>() where T : new() => new();

struct Point
{
    public int X, Y;
}

class Shelf
{
    public required string Name { get; set; }
    public List<string> Books { get; } = [];
    public Dictionary<string, int> Sizes { get; } = new();
    public Point Corner;
}

[CollectionBuilder(typeof(Bag), nameof(Create))]
class Bag(int[] items) : IEnumerable<int>
{
    public static Bag Create(ReadOnlySpan<int> items) => new(items.ToArray());

    public IEnumerator<int> GetEnumerator() => items.AsEnumerable().GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

[InlineArray(4)]
struct Four
{
    private int element;
}

class Measured
{
    public int Length
    {
        get
        {
            Console.Write("<length>");
            return 9;
        }
    }

    public string Slice(int start, int count) => $"{start}+{count}";
}
