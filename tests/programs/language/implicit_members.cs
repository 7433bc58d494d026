using System.Diagnostics;
using System.Runtime.CompilerServices;

Console.WriteLine(Log.Lines[0]);

var counter = new Counter(5, "steps");
counter.Step();
counter.Step();
Console.WriteLine(counter);

var range = new Window(2, 3);
range.Slide();
Console.WriteLine($"{range.End} {default(Window).End} {new Defaults().Size} {new Defaults(true).Size} {default(Defaults).Size}");

Console.WriteLine($"{Split.First} {Split.Second} {new Split().Name} {new Split()[2]}");

IWorker worker = new Apprentice();
Console.WriteLine($"{worker.Work()} {worker.Rest()} {((IWorker)new Master()).Work()} {((IWorker)new Master()).Rest()}");

Setting setting = new Doubled { Value = 4 };
Console.WriteLine(setting.Value);

Grid grid = new Squares();
Console.WriteLine(grid[7]);

Console.WriteLine(string.Join(",", typeof(Tagged).GetCustomAttributes(false).Select(attribute => attribute.GetType().Name)));

static class Log
{
    public static readonly List<string> Lines = [];

    [ModuleInitializer]
    internal static void Start() => Lines.Add("module initializer");
}

class Counter(int count, string unit) : Described(unit.ToUpperInvariant())
{
    private readonly int start = count;

    public void Step() => count++;

    public override string ToString() => $"{start} to {count} {Description}";
}

class Described(string description)
{
    protected string Description { get; } = description;
}

struct Window(int start, int length)
{
    public int End => start + length;

    public void Slide() => start++;
}

struct Defaults
{
    public int Size = 7;

    public Defaults(bool grow) : this()
    {
        Size += grow ? 1 : 0;
    }
}

partial class Split
{
    public static readonly int First = Second + 1;

    public partial string Name { get; set; }

    public partial int this[int index, int scale = 10] { get; }
}

partial class Split
{
    public static readonly int Second = First + 1;

    public partial string Name { get => field ?? "unnamed"; set; }

    public partial int this[int index, int scale] => index * scale;
}

interface IWorker
{
    string Work();

    string Rest() => "default rest";
}

class Person
{
    public virtual string Work() => "person";
}

class Apprentice : Person, IWorker
{
    public override string Work() => "apprentice";
}

class Master : Apprentice, IWorker
{
    public new string Work() => "master";

    string IWorker.Rest() => "no rest";
}

class Setting
{
    public virtual int Value { get; set; }
}

class Doubled : Setting
{
    public override int Value => base.Value * 2;
}

abstract class Grid
{
    [IndexerName("Cell")]
    public abstract int this[int index] { get; }
}

class Squares : Grid
{
    public override int this[int index] => index * index;
}

[Conditional("NOT_DEFINED")]
class DroppedAttribute : Attribute;

class KeptAttribute : Attribute;

[Dropped, Kept]
class Tagged;
