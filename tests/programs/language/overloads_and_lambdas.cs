using System.Runtime.CompilerServices;
using System.Text;

Pick.Number(1);
Pick.Number((byte)1);
Pick.Number('a');
Pick.Number(1UL);
Pick.Number(null);
Pick.Rest();
Pick.Rest(1);
Pick.Rest(1, 2);
Pick.Rest(new[] { 1, 2 });
Pick.Items([1, 2]);
Pick.Items(new[] { 1, 2 });
Pick.Items(new List<int>());
Pick.Shape(new List<int>());
Pick.Shape("text");
Pick.Shape(1.5);
Pick.Run(() => { });
Pick.Run(() => 1);
Pick.Run(() => 1.5f);
Pick.Run(async () => await Task.Yield());
Pick.Run(() => Console.Write(""));
Pick.Ranked(1);
Pick.Log(true, $"shown {1 + 1:D2}");
Pick.Log(false, $"hidden {Pick.Trace(0)}");
Pick.Named(second: Pick.Trace(1), first: Pick.Trace(2));
Pick.Where(1 + 2 > 2);

Base viaBase = new Derived();
viaBase.Greet();
new Derived().Greet();
new Derived().Take(1);

Func<int, Func<int, int>> add = x => y => x + y;
var parse = (string text, int radix = 10) => Convert.ToInt32(text, radix);
var swap = (ref int left, ref int right) => { (left, right) = (right, left); };
var sum = (params int[] values) => values.Sum();
int a = 1, b = 2;
swap(ref a, ref b);
Console.WriteLine($"{add(1)(2)} {parse("11")} {parse("11", 2)} {a} {sum(1, 2, 3)}");

Func<string> shout = "quiet".Shout;
Func<string> boxed = 42.ToString;
var natural = Pick.Trace;
Console.WriteLine($"{shout()} {boxed()} {natural(3)} {new[] { "1", "22" }.Select(int.Parse).Sum()}");

var grid = new[] { new[] { 1, 2 }, new[] { 3, 4 } };
Console.WriteLine(grid.Sum(p => p.Sum(q => grid.Max(r => r.Min() * q * 0.5))));
Console.WriteLine(string.Join(" ", grid.SelectMany((row, i) => row.Select(cell => (i, cell))).OrderBy(x => -x.cell).Select(x => x.i)));

[System.Diagnostics.Conditional("ABSENT")]
static void Unused(int value) => Console.WriteLine("called");
Unused(Pick.Trace(4));

int[] allowed = [1, 4];
Console.WriteLine(grid.SelectMany(row => row).Count(allowed.Contains));

T Echo<T>(T value, int times = Pick.Times) => times == 0 ? value : Echo(value, times - 1);
Console.WriteLine($"{Echo("echo")} {Echo((id: 1, name: "n")).name} {new Car().Describe()}");

static class Pick
{
    public const int Times = 2;

    public static void Number(long value) => Console.WriteLine("long");
    public static void Number(uint value) => Console.WriteLine("uint");
    public static void Number(double value) => Console.WriteLine("double");
    public static void Number(string value) => Console.WriteLine("string");
    public static void Number(object value) => Console.WriteLine("object");

    public static void Rest(int only = 0) => Console.WriteLine("optional");
    public static void Rest(params int[] values) => Console.WriteLine("array");
    public static void Rest(params ReadOnlySpan<int> values) => Console.WriteLine("span");

    public static void Items(IEnumerable<int> values) => Console.WriteLine("enumerable");
    public static void Items(ReadOnlySpan<int> values) => Console.WriteLine("read-only span");
    public static void Items(Span<int> values) => Console.WriteLine("span");

    public static void Shape<T>(T value) => Console.WriteLine("any");
    public static void Shape<T>(List<T> value) => Console.WriteLine("list");
    public static void Shape(string value) => Console.WriteLine("string");

    public static void Run(Action action) => Console.WriteLine("action");
    public static void Run(Func<int> function) => Console.WriteLine("int");
    public static void Run(Func<double> function) => Console.WriteLine("double");
    public static void Run(Func<Task> function) => Console.WriteLine("task");

    public static void Ranked(int value) => Console.WriteLine("exact");
    [OverloadResolutionPriority(1)]
    public static void Ranked(long value) => Console.WriteLine("preferred");

    public static void Log(bool enabled, [InterpolatedStringHandlerArgument("enabled")] ref Message message) =>
        Console.WriteLine($"[{message.Text}]");

    public static void Named(int first, int second, decimal third = 1.5m, int? fourth = 4) =>
        Console.WriteLine($"{first} {second} {third} {fourth}");

    public static void Where(bool test, [CallerArgumentExpression(nameof(test))] string text = "", [CallerLineNumber] int line = 0) =>
        Console.WriteLine($"{text} at {line}");

    public static int Trace(int value)
    {
        Console.Write($"<{value}>");
        return value;
    }

    public static string Shout(this string text) => text.ToUpperInvariant();
}

[InterpolatedStringHandler]
struct Message
{
    public StringBuilder Text;

    public Message(int literalLength, int holes, bool enabled, out bool isWanted)
    {
        Text = new StringBuilder($"{literalLength},{holes}:");
        isWanted = enabled;
    }

    public void AppendLiteral(string text) => Text.Append(text);
    public void AppendFormatted<T>(T value, string format = null) => Text.Append(value).Append(format);
}

class Base
{
    public virtual void Greet(string name = "base") => Console.WriteLine(name);
    public void Take(int value) => Console.WriteLine("base int");
}

class Derived : Base
{
    public override void Greet(string name = "derived") => Console.WriteLine(name + "!");
    public void Take(double value) => Console.WriteLine("derived double");
}

enum Color { Red, Blue }

class Car
{
    static readonly Color Usual = Color.Red;

    public Color Color { get; } = Color.Blue;

    public string Describe() => Color.ToString() + Usual + Color.Red + nameof(Color.Blue);
}
