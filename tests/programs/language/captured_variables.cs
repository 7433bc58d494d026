// Captured variables stay shared, however the compiler stores them: by value, by reference, in a struct or an object.
ChangedByArgument();
ManyCaptures();
ChangedInFilter();
NestedScopes();
Generic<string>.Run("t", 2.5);
new Counter(5).Run();
ScopesOfStatements();
SteadyVariables(3);
JumpsBack();

static void ChangedByArgument()
{
    int x = 1;
    int Read(int ignored) => x;
    int Through(ref int alias)
    {
        alias = 40;
        return x;
    }

    Console.WriteLine($"{Read(x = 7)} {Through(ref x)} {x}");
}

static void ManyCaptures()
{
    int a = 1, b = 2, c = 3;
    long d = 4;
    string e = "e";
    (int, double) f = (6, 0.5);
    int[] g = [7];
    void Recurse(int depth)
    {
        a += b;
        c *= 2;
        d -= depth;
        e += depth;
        f.Item2 += g[0]++;
        if (depth > 0)
        {
            Other(depth - 1);
        }
    }

    void Other(int depth)
    {
        int own = depth;
        void Inner() => own += a + b + c + (int)d + e.Length + f.Item1;
        Inner();
        b = own % 5;
        Recurse(depth);
    }

    Recurse(3);
    Func<string> show = () => e;
    Console.WriteLine($"{a} {b} {c} {d} {show()} {f} {g[0]}");
}

static void ChangedInFilter()
{
    int stage = 0;
    void Fail()
    {
        try
        {
            throw new InvalidOperationException();
        }
        finally
        {
            Console.WriteLine($"stage {stage}");
        }
    }

    try
    {
        Fail();
    }
    catch (InvalidOperationException e) when ((stage = 9) > 0 && Check(() => e.Message.Length > 0))
    {
        Console.WriteLine(Check(() => e is not null));
    }
}

static bool Check(Func<bool> test) => test();

static void NestedScopes()
{
    var all = new List<Func<string>>();
    int outer = 0;
    for (int i = 0; i < 2; i++)
    {
        int middle = i * 10;
        foreach (char letter in "ab")
        {
            string Describe() => $"{outer}{middle}{letter}";
            all.Add(() => Describe() + i);
            all.Add(() => ((Func<string>)(() => $"{middle++}"))());
            all.Add(Describe);
        }

        outer++;
    }

    Console.WriteLine(string.Join(" ", all.Select(f => f())));
}

static void ScopesOfStatements()
{
    var all = new List<Func<object>>();
    var queue = new Queue<object>([1, "two", 3.5]);
    while (queue.TryDequeue(out var item))
    {
        all.Add(() => item);
        switch (item)
        {
            case int number when Check(() => number > 0):
                all.Add(() => number + 1);
                break;
            case string text:
                all.Add(() => text.Length);
                break;
        }

        all.Add(item switch { double real => () => real * 2, var other => () => $"<{other}>" });
    }

    Console.WriteLine(string.Join(" ", all.Select(f => f())));
}

static void SteadyVariables(int parameter)
{
    int local = 1;
    Func<int> read = () => parameter * 100 + local;
    Console.Write($"{read()} ");
    parameter++;
    local += parameter;
    (parameter, local) = (local, parameter);
    Console.WriteLine($"{read()} {parameter} {local}");
}

static void JumpsBack()
{
    var all = new List<Func<int>>();
    int round = 0;
again:
    int shared = round * 2;
    {
        int fresh = round;
        all.Add(() => shared * 10 + fresh);
    }

    if (++round < 3)
    {
        goto again;
    }

    Console.WriteLine(string.Join(" ", all.Select(f => f())));
}

static class Generic<T>
{
    public static void Run<U>(T first, U second)
        where U : struct, IComparable<U>
    {
        Func<string> Make<V>(V third)
            where V : IEnumerable<U>
        {
            IEnumerable<string> Each<W>(W fourth)
            {
                foreach (U item in third)
                {
                    Func<int> order = () => item.CompareTo(second);
                    yield return $"{first}{order()}{fourth}{typeof(W).Name}";
                }
            }

            Func<string> names = static () => typeof(T).Name + typeof(U).Name + typeof(V).Name;
            return () => string.Join(",", Each('w').Concat(Each(0))) + names();
        }

        Console.WriteLine(Make(new[] { second, default })() + Make(new List<U> { second })());
    }
}

class Origin(Func<int> probe)
{
    public virtual string Name() => "origin" + probe();
}

class Counter : Origin
{
    private int count;
    private readonly Func<int> initialized = () => 11;

    public Counter(int start)
        : base(() => start++)
    {
        count = start;
        start += 100;
    }

    public override string Name() => "counter";

    public void Run()
    {
        int step = 2;
        void Direct() => count += step;
        Action onlyThis = () => count++;
        Func<Func<string>> both = () =>
        {
            int inner = step;
            return () => $"{base.Name()} {Name()} {count + inner + step + initialized()}";
        };
        Direct();
        onlyThis();
        Console.WriteLine(both()());
    }
}
