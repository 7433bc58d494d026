
// What random methods act on. After each has run, everything that it could touch is read as its declared type.
public static class Script
{
    delegate object Subject(Node node, int number, ref Pair pair);

    static object Run(object seeds)
    {
        int[] range = Array.ConvertAll(((string)seeds).Split(' '), int.Parse);
        return string.Join("\n", Enumerable.Range(range[0], range[1]).Select(seed => $"{seed}: {Try(seed)}"));
    }

    static string Try(int seed)
    {
        Subject subject;
        try { subject = RandomMethod.Make(seed).CreateDelegate<Subject>(); }
        catch (InvalidProgramException) { return "refused"; }

        (World.Fuel, World.Serial) = (60, 0);
        var (node, pairs) = (World.Fresh<Node>(), World.Fresh<Pair[]>());
        string outcome;
        try { outcome = "returned " + World.Show(subject(node, seed % 4, ref pairs[1]), 3); }
        catch (InvalidProgramException error) { outcome = "HARM: the JIT refused what was verified. " + error.Message; }
        catch (Exception error) { outcome = "threw " + error.GetType().Name; }
        World.Collect();
        return $"{outcome} {World.Fuel} {World.Show(node, 3)} {World.Show(pairs, 3)}";
    }
}

static class World
{
    public static int Fuel, Serial;

    public static void Collect() => GC.Collect(Serial++ % 2);

    public static void Burn()
    {
        if (--Fuel < 0) throw new ApplicationException();
        if (Fuel % 8 == 0) Collect();
    }

    public static T Fresh<T>()
    {
        int n = ++Serial;
        object[] samples = [n % 5, (long)n << 31, (byte)n, n % 2 == 0, n / 4.0, n / 2f];
        return (T)(
            typeof(T) == typeof(int?)
                ? samples[0]
                : Array.Find(samples, sample => sample.GetType() == typeof(T)) ?? Build(typeof(T), n));
    }

    public static string Show(object value, int depth) => value switch
    {
        _ when value is null || depth == 0 => "-",
        Node node =>
            $"{Check(node.Next)}{Check(node.Name)}({node.Number} {node.Small} {Show(node.Next, depth - 1)} "
            + $"{Show(node.Any, depth - 1)} {Show(node.Pair, depth)} {Show(node.Wide, depth)} "
            + $"{Check(node.Pairs)}{Show(node.Pairs, depth - 1)} {node.Name})",
        Pair pair => $"{Check(pair.Name)}{Check(pair.Node)}<{pair.Name} {pair.Number} {pair.Node?.Number}>",
        Wide wide => $"<{Show(wide.A, depth)} {Show(wide.D, depth)} {wide.Real} {wide.Big}>",
        Array array => $"[{string.Join(" ", array.Cast<object>().Take(4).Select(item => Show(item, depth - 1)))}]",
        IConvertible => value.ToString(),
        _ => value.GetType().Name,
    };

    /// <summary>Asks by reflection, since the JIT takes a declared type on trust.</summary>
    static string Check<T>(T value) => value is null || typeof(T).IsInstanceOfType(value) ? "" : "HARM";

    static object Build(Type type, int n) =>
        type == typeof(Pair) ? new Pair { Name = "p" + n, Number = n, Node = new Leaf() }
        : type == typeof(Wide) ? new Wide { A = Fresh<Pair>(), D = Fresh<Pair>(), Big = n }
        : type == typeof(int[]) ? new[] { n, 1, 2 }
        : type == typeof(Pair[]) ? new[] { Fresh<Pair>(), Fresh<Pair>(), default }
        : type == typeof(Node[]) ? n % 8 == 0 ? new Leaf[3] : new Node[] { new(), new Leaf(), new() }
        : type == typeof(Leaf) ? new Leaf { Number = n }
        : type == typeof(Node) ? new Node { Number = n, Next = new Leaf(), Pairs = new Pair[3] }
        : "s" + n;
}

class Node
{
    public int Number;
    public byte Small;
    public string Name;
    public object Any;
    public Node Next;
    public Pair Pair;
    public Wide Wide;
    public Pair[] Pairs;
    public virtual int Weigh(bool twice, float extra) => Number * (twice ? 2 : 1) + (int)extra;
    public Node Link(Node next) => Next = next;
    public static Wide Spread(Pair pair, ref long big, byte small) => new() { A = pair, D = pair, Big = big++ + small };
    public static object Swap(ref object place, object value) => (place, value) = (value, place);
}

sealed class Leaf : Node
{
    public override int Weigh(bool twice, float extra) => -1;
}

struct Pair
{
    public string Name;
    public int Number;
    public Node Node;
    public string Rename(string name) => Name = name?.Length.ToString();
}

struct Wide
{
    public Pair A, B, C, D;
    public double Real;
    public long Big;
    public Pair Rotate(ref Pair other)
    {
        (A, D, other) = (other, A, D);
        World.Collect();
        return A;
    }
}
