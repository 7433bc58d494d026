// A struct is changed in place exactly when it is a writable variable, and operands survive a loop in an operand.
var holder = new Holder();
holder.Run(in holder.Open);
Console.WriteLine($"{holder.Open.Count} {holder.Frozen.Count} {holder.Nested.Inner.Count}");

Cell[] cells = new Cell[2];
bool first = true;
(first ? ref cells[0] : ref cells[1]).Bump();
(first ? cells[0] : cells[1]).Bump();
ref readonly Cell view = ref cells[0];
view.Bump();
Holder.Peek(cells).Bump();
Cell? maybe = cells[0];
maybe?.Bump();
Console.WriteLine($"{cells[0].Count} {maybe.Value.Count}");

Console.WriteLine(Elements(cells) + " " + Elements<ICell>([new Shared()]));
int number = 3;
Console.WriteLine(number.CompareTo(number = 5) + " " + number.Equals(number++));

IEnumerable<int> Lazy()
{
    yield return 2;
    yield return 3;
}

Console.WriteLine(number + Sum([1, .. Lazy(), .. Lazy()]) * Sum(number, number + 1));
for (int i = 0; i < 2; i++)
{
    Span<int> scratch = [1, 2];
    scratch[i] += 10;
    Console.Write($"{Sum(scratch)} ");
}

byte small = 250;
small += 10;
small >>= 1;
char letter = 'y';
letter++;
uint unsigned = 3;
long[] longs = [1, -2, long.MaxValue, 4];
Console.Write($"{small} {letter} {longs[unsigned]} {longs[2UL]} ");
Console.WriteLine($"{-unsigned} {(sbyte)(small + 200)} {(ulong)longs[1]}");

bool?[] logic = [null, false, true];
Console.WriteLine(string.Join(" ", from a in logic from b in logic select $"{a & b}/{a | b}/{a ^ b}/{a == b}"));
double nan = double.NaN;
Console.WriteLine($"{(nan < 1 ? 1 : 0)} {(!(nan >= 1) ? 1 : 0)} {(nan != nan || nan <= 0 ? 1 : 0)}");

var ten = (1, 2, 3, 4, 5, 6, 7, "eight", 9.5, 'x');
ten.Item9 *= 2;
Console.WriteLine(ten);
string[,,] names = { { { "a", null }, { "c", "d" } }, { { "e", "f" }, { "g", "h" } } };
foreach (string name in names)
{
    if (name == "g")
    {
        break;
    }

    Console.Write(name ?? "-");
}

object none = null;
Console.WriteLine(none + "|" + maybe + (int?)null + '|' + DayOfWeek.Friday + none + 1.5f);

static int Sum(params ReadOnlySpan<int> values)
{
    int total = 0;
    foreach (ref readonly int value in values)
    {
        total += value;
    }

    return total;
}

static int Elements<T>(T[] items)
    where T : ICell
{
    items[0].Bump();
    items[0].Count += 10;
    items[0]?.Bump();
    return items[0].Count;
}

interface ICell
{
    int Count { get; set; }

    void Bump();
}

struct Cell : ICell
{
    public int Count { get; set; }

    public void Bump() => Count++;

    public readonly int BumpCopy()
    {
        Bump();
        return Count;
    }
}

class Shared : ICell
{
    public int Count { get; set; }

    public void Bump() => Count++;
}

struct Outer
{
    public Cell Inner;
}

class Holder
{
    public Cell Open;
    public readonly Cell Frozen;
    public readonly Outer Nested;

    public Holder()
    {
        Nested.Inner.Bump();
        Action later = () => Frozen.Bump();
        later();
    }

    public static ref readonly Cell Peek(Cell[] cells) => ref cells[0];

    public void Run(in Cell alias)
    {
        Open.Bump();
        alias.Bump();
        Nested.Inner.Bump();
        Console.WriteLine($"{alias.Count} {Open.BumpCopy()}");
    }
}
