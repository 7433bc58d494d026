struct Pair
{
    public int A; public long B; public byte C; public double D; public Shape Link;
    public void Bump(int by) { A += by; C++; }
    public readonly long Sum => A + B + C;
}

struct Wide { public Pair First, Second; public int Tag; }

interface IScore { int Score(int x); }

abstract class Shape : IScore
{
    public int Size; public long Weight; public Shape Next; public Pair Inner;
    public abstract int Area(int x);
    public virtual int Score(int x) => Size ^ x;
}

sealed class Square : Shape { public override int Area(int x) => Size * x; }

class Circle : Shape
{
    public override int Area(int x) { Weight += x; return Size + 3; }
    public override int Score(int x) => x < 0 ? throw new ArgumentException() : x - Size;
}

sealed class Ring : Circle { public override int Area(int x) => base.Area(x) + (Next?.Size ?? 7); }

static partial class Program
{
    static long hash;
    static int counter;
    static Shape kept;
    static readonly int[] ints = new int[70], more = new int[41];
    static readonly long[] longs = new long[37];
    static readonly byte[] bytes = new byte[83];
    static readonly short[] shorts = new short[50];
    static readonly float[] floats = new float[45];
    static readonly double[] doubles = new double[33];
    static readonly Pair[] pairs = new Pair[9];
    static readonly Shape[] shapes = [new Square(), new Circle(), new Square(), new Ring(), null];
    static readonly List<int> list = [1, 2, 3];

    static void Note(long value) => hash = (hash ^ value) * 1099511628211 + 1;
    static void Note(double value) => Note(double.IsNaN(value) ? 1 : BitConverter.DoubleToInt64Bits(value));
    static bool Noted(int value) { Note(value); return (value & 1) == 0; }
    static Shape Make(int kind) => (kind & 7) == 0 ? new Ring { Size = kind } : new Square { Size = kind };
    static object Wrap(int kind) => (kind & 3) switch { 0 => kind, 1 => (long)kind, 2 => "text", _ => new Pair { A = kind } };
    static Pair Swap(Pair pair) => new Pair { A = (int)pair.B, B = pair.A, C = pair.C, D = -pair.D, Link = pair.Link };
    static Wide Join(in Pair first, Pair second) => new Wide { First = first, Second = second, Tag = first.A };
    static void Step(ref int value, int by) => value = value * 3 + by;

    static IEnumerable<int> Upto(int count)
    {
        for (int i = 0; i < count; i++) yield return i * i;
    }

    static void NoteEverything()
    {
        foreach (int value in ints) Note(value);
        foreach (int value in more) Note(value);
        foreach (long value in longs) Note(value);
        foreach (byte value in bytes) Note(value);
        foreach (short value in shorts) Note(value);
        foreach (float value in floats) Note(value);
        foreach (double value in doubles) Note(value);
        foreach (Pair pair in pairs) Note(pair.Sum + (pair.Link?.Size ?? 0));
        foreach (Shape shape in shapes) Note(shape?.Weight + shape?.Inner.Sum ?? 0);
        Note(counter + list.Count + (kept?.Size ?? 0));
    }

    static void Drive(Func<int, long, double, long> work, int rounds)
    {
        uint state = 2463534242;
        for (int round = 0; round < rounds; round++)
        {
            state ^= state << 13; state ^= state >> 17; state ^= state << 5;
            int small = round < rounds * 3 / 4 ? (int)(state % 30) : (int)(state % 90) - 10;
            ints[state % 70] = (int)state; bytes[state % 83] = (byte)round; floats[state % 45] = small * 0.37f;
            longs[state % 37] = (long)state * round; doubles[state % 33] = round / 7.0; more[state % 41] = small;
            try { Note(work(small, (long)state << (round & 15), small / 4.0)); }
            catch (Exception error) { Note(error.GetType().Name.Length); }
            if (list.Count > 40) list.RemoveRange(3, list.Count - 3);
        }
        NoteEverything();
        Console.WriteLine(hash);
    }
}
