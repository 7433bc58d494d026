// Switches choose the first matching case through tables, searches and shared tests, reading each part once.
Show([int.MinValue, -2, -1, 0, 1, 2, 3, 4, 5, 6, 9, 10, 99, 100, 101, 103, 1000, int.MaxValue], Sparse);
Show([long.MinValue, -1, 0, 1, 2, 3, 4, 1L << 32, (1L << 32) + 1, long.MaxValue], Wide);
Show<ulong>([0, 1, ~4UL, ~3UL, ~2UL, ~1UL, ulong.MaxValue], Top);
Show<sbyte>([sbyte.MinValue, -127, -126, -125, 0, 125, 126, sbyte.MaxValue], Narrow);
Show<uint>([0u, 5, 0x7FFFFFFF, 0x80000000, ~0u], n => n switch { < 5 => "a", >= 0x80000000 => "b", _ => "c" });
Show("a_Z9 ~\uffff".ToArray(), c => c is >= 'a' and <= 'z' or >= 'A' and <= 'Z' or '_');
Show([null, "", "a", "if", "in", "is", "it", "at", "as", "for", "fox", "else", "Else", "enum"], Keyword);
Show(["", "if", "in", "is", "as", "ax", "else"], text => SpanKeyword(text));
Show([double.NaN, -0.0, 0.5, 1, double.PositiveInfinity], Real);
Show([0m, 1.00m, 2.5m, -3m], d => d switch { 1 => "one", < 0 => "negative", > 2 => "large", _ => "small" });
Show<object>([null, 1, 2L, (byte)1, "x", 'c', 2.0, DayOfWeek.Monday, new int[2], (1, 2)], Classify);
Show<int?>([null, 0, 7], n => n switch { null => "none", 0 => "zero", int other => $"{other}" });
Show<bool?>([null, true, false], b => b switch { true => 1, false => 0, null => -1 });
Console.WriteLine($"{OfParameter(3)} {OfParameter("s")} {OfParameter<int?>(null)} {OfParameter<int?>(4)}");

foreach (var probe in new Probe[] { new(0, 0), new(0, 1), new(1, 1), new(2, 5), new(3, 3) })
{
    Console.WriteLine(probe switch
    {
        { A: 0, B: 0 } => "origin",
        { A: 0 } or { B: 5 } when Log("first guard", false) => "never",
        { B: 1, A: var a } when Log("second guard", a > 0) => "one",
        (var x, var y) when x == y => "diagonal",
        (2, _) => "two",
        _ => "other",
    });
}

int changing = 1;
switch (changing)
{
    case 1 when ++changing < 0:
        break;
    case 2:
        Console.WriteLine("saw the change");
        break;
    default:
        Console.Write("default ");
        goto case 3;
    case 3:
        Console.WriteLine(changing);
        break;
}

Console.WriteLine(1 + (changing is 2 or 3 ? 10 : 20) + changing switch { 2 => changing switch { _ => 5 }, _ => 6 });
try
{
    Console.WriteLine(changing switch { 0 => "zero" });
}
catch (InvalidOperationException e)
{
    Console.WriteLine(e.Message.ReplaceLineEndings(" "));
}

static void Show<T>(T[] values, Func<T, object> choose) => Console.WriteLine(string.Join(" ", values.Select(choose)));

static bool Log(string text, bool result)
{
    Console.Write($"{text}; ");
    return result;
}

static object Sparse(int n) => n switch
{
    int.MinValue => "min",
    -1 or 1 or 3 => "odd",
    0 or 2 => "even",
    5 => "five",
    > 5 and < 10 => "digit",
    100 => "a",
    101 => "b",
    102 => "c",
    103 => "d",
    not (1000 or int.MaxValue) => "rest",
    _ => "large",
};

static object Wide(long n) =>
    n switch { 0 => "a", 1 => "b", 2 => "c", 3 => "d", 1L << 32 => "e", < 0 => "-", _ => "+" };

static object Top(ulong n) => n switch
{
    ulong.MaxValue => "a",
    ulong.MaxValue - 1 => "b",
    ulong.MaxValue - 2 => "c",
    ulong.MaxValue - 3 => "d",
    0 => "zero",
    _ => "?",
};

static object Narrow(sbyte n) => n switch { -128 => "a", -127 => "b", -126 => "c", 126 => "y", 127 => "z", _ => "?" };

static object Keyword(string text) => text switch
{
    null => "null",
    "" => "empty",
    "if" => 1,
    "in" => 2,
    "is" or "as" => 3,
    "it" when text.Length > 5 => 4,
    "at" => 5,
    "for" => 6,
    "else" => 7,
    "enum" => 8,
    { Length: 3 } => "three",
    _ => "name",
};

static int SpanKeyword(ReadOnlySpan<char> text) =>
    text switch { "" => 0, "if" => 1, "in" => 2, "is" => 3, "as" => 4, "else" => 5, _ => -1 };

static object Real(double x) =>
    x switch { double.NaN => "nan", 0 => "zero", < 1 => "small", not >= 2 => "one", _ => "big" };

static object Classify(object value) => value switch
{
    null => "null",
    1 => "int one",
    long and > 1 => "long",
    byte or char => "narrow",
    DayOfWeek.Monday => "day",
    string { Length: var length } => length,
    int[] and [_, ..] => "array",
    ValueTuple<int, int>(1, var second) => second,
    IComparable => "comparable",
    _ => "other",
};

static string OfParameter<T>(T value) => value switch { null => "null", int n => $"int{n}", T same => $"own{same}" };

class Probe(int a, int b)
{
    public int A => Read("A", a);

    public int B => Read("B", b);

    public void Deconstruct(out int first, out int second) => (first, second) = (Read("parts", a), b);

    private static int Read(string name, int value)
    {
        Console.Write($"{name}; ");
        return value;
    }
}
