// Loops, switches, jumps, resources and deconstructions evaluate their parts in the order that the standard gives.
using System.Collections;
using System.Runtime.CompilerServices;

Enumerators();
Resources();
Switches();
Patterns();
Deconstructions();
Scopes();
Queries();

static void Enumerators()
{
    foreach (var number in new Counter(2)) Console.WriteLine($"struct {number}");
    foreach (var number in (Counter?)new Counter(1)) Console.WriteLine($"nullable {number}");
    foreach (int number in new Legacy()) Console.WriteLine($"cast {number}");
    foreach (var number in 2) Console.WriteLine($"extension {number}");
    foreach (var number in new Explicit()) Console.WriteLine($"explicit {number}");
    foreach (long cell in new[,] { { 1, 2 }, { 3, 4 } }) Console.Write(cell);
    Span<int> span = [1, 2, 3];
    foreach (ref int element in span) element *= 2;
    foreach (ref readonly var element in (ReadOnlySpan<int>)span) Console.Write(element);
    var triple = new Triple();
    foreach (ref var element in triple) element = 7;
    foreach (var element in triple) Console.Write(element);
    foreach (var (key, (left, right)) in new Dictionary<string, (int, int)> { ["k"] = (1, 2) })
        Console.WriteLine($" {key}{left}{right}");
    Console.WriteLine(Sum(new List<int> { 1, 2, 3 }));

    static int Sum<T>(T numbers) where T : IEnumerable<int>
    {
        int sum = 0;
        foreach (var number in numbers) sum += number;
        return sum;
    }
}

static void Resources()
{
    Announce();
    using (Noisy a = new("a"), b = new("b")) Console.WriteLine("body");
    using (null) { }
    using ((Noisy?)null) { }
    using ((Noisy?)new Noisy("nullable")) { }
    using var first = new Noisy("first");
    int rounds = 0;
again:
    if (++rounds < 3) goto again;
    using var second = new OnStack();
    lock (new Lock()) Console.WriteLine($"locked after {rounds}");

    static void Announce() => Console.WriteLine("resources");
}

static void Switches()
{
    foreach (var day in new[] { Day.Sunday, Day.Monday, (Day)9 })
    {
        switch (day)
        {
            default:
                int shared = 1;
                Console.WriteLine($"other {shared}");
                continue;
            case Day.Sunday:
                shared = 2;
                Console.Write($"rest {shared} ");
                goto case Day.Monday;
            case Day.Monday:
                Console.Write("work ");
                goto default;
        }
    }

    switch (new Code())
    {
        case 4: Console.WriteLine("converted"); break;
    }

    int assigned;
    switch (Environment.TickCount < 0 && Environment.TickCount > 0)
    {
        case true: assigned = 1; break;
        case false: assigned = 2; break;
    }
    Console.WriteLine(assigned);

    foreach (object? value in new object?[] { 1, 1L, "1", null, 2.5m, 'c' })
    {
        switch (value)
        {
            case 1: Console.Write("int "); goto case null;
            case long number when number > 0: Console.Write($"long{number} "); break;
            case string number: Console.Write($"text{number} "); break;
            case null: Console.Write("null "); break;
            case > 2m and < 3m: Console.Write("decimal "); break;
            case var _: Console.WriteLine("any"); break;
        }
    }
}

static void Patterns()
{
    object pair = (1, "x");
    Console.WriteLine(pair is (1, string { Length: 1 }));
    Console.WriteLine((1, 2, 3, 4, 5, 6, 7, 8, 9) is (1, _, _, _, _, _, _, 8, > 8));
    Console.WriteLine((A: 1, B: (int?)null) is { A: 1, Item2: null });
    Console.WriteLine(double.NaN is double.NaN and not (> 0 or <= 0));
    Console.WriteLine("abc".AsSpan(1) is "bc" or "cd");
    Console.WriteLine(new[] { 1, 2, 3, 4 } is [1, .. var middle, > 3] ? string.Join("+", middle) : "no");
    Console.WriteLine("abc" is ['a', .., 'c'] and { Length: 3 });
    Console.WriteLine(new Node(1, new Node(2, null)) is { Next.Value: 2, Next: (_, null) });
    Console.WriteLine((object)5 is int and > 3 and var narrowed ? narrowed + 1 : 0);
    Console.WriteLine((object)5 is int?);
    Console.WriteLine(Describe(3) + Describe<string?>(null) + Describe((int?)4) + Describe("s"));

    static string Describe<T>(T value) => value switch { null => "null", 3 => "three", int => "int", _ => "other" };
}

static void Deconstructions()
{
    int[] cells = [0, 0];
    (cells[Trace(0)], (cells[Trace(1)], _)) = (Trace(2), (Trace(3), Trace(4)));
    Console.WriteLine(string.Join(",", cells));
    (cells[0], cells[1]) = (cells[1], cells[0]);
    (long wide, string? text, Func<int> make) = (cells[0], null, () => 9);
    Console.WriteLine($"{wide} {text is null} {make()}");
    var (value, (inner, _)) = new Node(1, new Node(2, null));
    double real;
    var both = (real, value) = (inner, value + 5);
    Console.WriteLine($"{both} {both.real / 4}");

    static int Trace(int number)
    {
        Console.Write($"{number} ");
        return number;
    }
}

static void Scopes()
{
    var actions = new List<Action>();
    for (int shared = 0; shared < 2; shared++) actions.Add(() => Console.Write(shared));
    int next = 0;
    while (next++ is var fresh and < 2) actions.Add(() => Console.Write(fresh));
    actions.ForEach(action => action());
    if (!int.TryParse("12", out var leaked)) return;
    else if (leaked is var inner && inner < 0) Console.Write(inner);
    else if (inner is var last) Console.Write(last);
    Console.WriteLine(leaked);
}

static void Queries()
{
    string[] words = ["one", "two", "three"];
    var query =
        from word in words
        let length = word.Length
        from letter in word
        join int size in new object[] { 3, 3, 5 } on length equals size into sizes
        where letter > 'n'
        orderby length descending, letter
        group $"{letter}{sizes.Count()}" by word into letters
        select new { letters.Key, Text = string.Concat(from letter in letters select letter + letters.Key[0]) };
    foreach (var row in query) Console.WriteLine(row);
}

enum Day { Sunday, Monday }

record Node(int Value, Node? Next);

struct Code
{
    public static implicit operator int(Code code) => 4;
}

struct Counter(int limit) : IDisposable
{
    public Counter GetEnumerator() => this;
    public int Current { get; private set; }
    public bool MoveNext() => ++Current <= limit;
    void IDisposable.Dispose() => Console.WriteLine($"disposed at {Current}");
}

class Legacy
{
    public IEnumerator GetEnumerator()
    {
        try { yield return 5; }
        finally { Console.WriteLine("legacy done"); }
    }
}

class Explicit : IEnumerable<int>
{
    IEnumerator<int> IEnumerable<int>.GetEnumerator() { yield return 6; }
    IEnumerator IEnumerable.GetEnumerator() => throw new InvalidOperationException();
}

readonly struct Noisy(string name) : IDisposable
{
    public void Dispose() => Console.WriteLine($"dispose {name}");
}

ref struct OnStack
{
    public void Dispose() => Console.WriteLine("dispose on stack");
}

[InlineArray(3)]
struct Triple
{
    private int element;
}

static class Extensions
{
    public static Counter GetEnumerator(this int limit) => new(limit);
}
