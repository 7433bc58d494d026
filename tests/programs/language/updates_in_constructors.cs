// A constructor that updates a property without a setter reads it through the getter, and stores in the field.
Console.WriteLine(new Counter().Stored);
Console.WriteLine(new Offset().Stored);
Console.WriteLine(new Doubling().Value);
Console.WriteLine(Doubling.Shared);
Console.WriteLine(new Pair(3));

class Counter
{
    public Counter()
    {
        Count = 2;
        Console.WriteLine($"{Count++} {--Count} {this.Count *= 2}");
        int limit = Limit ??= 7;
        int? again = Limit ??= (int?)8;
        Console.WriteLine($"{Name ??= "own"} {limit} {again}");
        (Level, _) = (4, 0);
        Level <<= 1;
    }

    public virtual int Count { get; }
    public virtual string Name { get; }
    public virtual int? Limit { get; }
    public virtual byte Level { get; }
    public virtual string Stored => $"{Count} {Name} {Limit} {Level}";
}

class Offset : Counter
{
    public override int Count => base.Count + 100;
    public override string Name => "inherited";
    public override int? Limit => null;
    public override byte Level => 1;
    public override string Stored => $"{base.Count} {base.Name ?? "null"} {base.Limit} {base.Level}";
}

class Doubling
{
    static Doubling()
    {
        Shared = 1;
        Shared++;
    }

    public Doubling()
    {
        Value = 3;
        Value += 1;
    }

    public static int Shared { get => field * 10; }
    public int Value { get => field * 2; }
}

readonly record struct Pair
{
    public Pair(int step)
    {
        First += step;
        Second ??= "set";
        First++;
    }

    public int First { get; }
    public string Second { get; }
}
