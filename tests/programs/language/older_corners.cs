// Rules of the standard that new code seldom meets.
using System.Collections;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Shade = Paints.Tint;

Console.WriteLine($"{(int)Wide.Sum} {(int)Wide.Copy}");
Console.WriteLine(new Wall().Darkest());

Level level = 200;
level += 100;
Console.WriteLine((byte)level);

Narrow? none = null;
Narrow? some = Narrow.Three;
Console.WriteLine($"{(Narrow.Three - null) is null} {(none - null) is null} {(some - 0).GetType().Name}");
Console.WriteLine((some - (byte)1).GetType().Name);

float? reading = new Gauge();
Console.WriteLine(reading);
Console.WriteLine(((Job)Describe).Work("cast") + ((Job)(text => text + "!")).Work("lambda"));
Console.WriteLine($"{Describe == null} {(nint)null}");
Console.WriteLine(Pick.Either(() => 1));

foreach (Ticket? ticket in new Ticket?[] { new Ticket(2), null })
{
    switch (ticket)
    {
        case 1:
            const int Second = 2;
            break;
        case Second:
            Console.WriteLine("second");
            break;
        case null:
            Console.WriteLine("no ticket");
            break;
    }
}

switch ('x')
{
    case 'x':
        goto case 65;
    case 'A':
        Console.WriteLine("went to A");
        break;
}

Console.WriteLine(string.Join(" ", [.. new Shy()]));
foreach (string word in new Picky())
{
    Console.WriteLine(word);
}

Console.WriteLine($"{Defaults.Untold()} {Defaults.Widened()} {Defaults.Boxed()} {Defaults.Converted()}");
Console.WriteLine(new Counter().Count());
new Guarded().Report();
Guarded.ReportForAll();
new Whole().Show(5);

static string Describe(string text) => "<" + text + ">";

enum Narrow : byte
{
    Two = 2,
    Three = 3,
}

enum Wide : long
{
    Sum = Narrow.Two * Narrow.Three,
    Copy = Narrow.Three,
}

class Wall
{
    public Shade Shade { get; set; }

    public string Darkest() => Shade.Black.Name;
}

struct Level(byte value)
{
    private readonly byte value = value;

    public static implicit operator Level(byte value) => new(value);

    public static implicit operator byte(Level level) => level.value;
}

struct Gauge
{
    public static implicit operator float(Gauge gauge) => 1;

    public static implicit operator float?(Gauge gauge) => 2;
}

record Job(Func<string, string> Work)
{
    public static implicit operator Job(Func<string, string> work) => new(work);
}

delegate T Maker<T>();

static class Pick
{
    public static string Either<T>(T value) => "natural type";

    public static string Either<T>(Maker<T> maker) => "declared delegate";
}

record struct Ticket(int Number)
{
    public static implicit operator int(Ticket ticket) => ticket.Number;
}

class Shy : IEnumerable<string>
{
    internal IEnumerator<string> GetEnumerator() => throw new InvalidOperationException();

    IEnumerator<string> IEnumerable<string>.GetEnumerator()
    {
        yield return "by the interface";
    }

    IEnumerator IEnumerable.GetEnumerator() => throw new InvalidOperationException();
}

class Plain
{
    public IEnumerator<string> GetEnumerator()
    {
        yield return "by the base class";
    }
}

class Picky : Plain
{
    public IEnumerator<int> GetEnumerator(int start = 0) => throw new InvalidOperationException();
}

static class Defaults
{
    public static bool Untold([Optional] object value) => value == Missing.Value;

    public static double Widened([Optional, DefaultParameterValue(3)] double value) => value / 2;

    public static Type Boxed([DefaultParameterValue(3L), Optional] object value) => value.GetType();

    public static byte Converted([Optional, DefaultParameterValue((byte)7)] Level value) => value;
}

abstract class Countable
{
    public int Finalize;

    public abstract int Count(params int[] items);
}

class Counter : Countable
{
    ~Counter()
    {
    }

    public override int Count(int[] items = null) => items.Length;
}

class Guarded
{
    [MethodImpl(MethodImplOptions.Synchronized)]
    public static void ReportForAll() => Console.WriteLine(Monitor.IsEntered(typeof(Guarded)));

    [MethodImpl(MethodImplOptions.Synchronized)]
    public void Report() => Console.WriteLine(Monitor.IsEntered(this));
}

abstract class Part<T>
{
    public abstract void Show<U>(U value) where U : T;
}

class Whole : Part<int>
{
    public override void Show<U>(U value) => ShowStruct(value);

    private static void ShowStruct<S>(S value) where S : struct => Console.WriteLine(value);
}

namespace Paints
{
    record Tint(string Name)
    {
        public static readonly Tint Black = new("black");
    }
}
