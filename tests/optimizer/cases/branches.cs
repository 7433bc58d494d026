int total = 0;
for (int round = 0; round < 3; round++)
    for (int i = 0; i < 1000; i++)
        total += Cases.Flag(i) + Cases.Larger(i, 500) + Cases.Kind(i % 100 == 0 ? i / 100 : 3) + Cases.Guarded([i]);
var random = new Random(1);
int[] noise = [.. Enumerable.Range(0, 5000).Select(_ => random.Next(100))], kept = new int[5000];
if (Cases.Keep(noise, kept) != Cases.KeepOfSorted([.. noise.Order()], kept)) return 1;
return total == 3 *  1127529 ? 0 : 1;

static class Cases
{
    static bool IsWithin(int n) => n > 10 && n < 20;

    // thread removes: Compare(Eq)
    public static int Flag(int n) => IsWithin(n) ? Twice(n) : 0;

    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    static int Twice(int n) => 2 * n;

    // if-conversion adds: = Max
    // finally lacks: Branch
    public static int Larger(int a, int b) => a > b ? a : b;

    // switches adds: Compare(Eq)
    public static int Kind(int n) => n switch { 0 => 9, 1 => 7, 2 => 5, 3 => 3, 4 => 8, 5 => 1, 6 => 6, _ => 0 };

    // speculate adds: = Select
    public static int Keep(int[] from, int[] to)
    {
        int count = 0;
        foreach (int x in from) if (x < 50) to[count++] = x;
        return count;
    }

    // finally lacks: = Select
    public static int KeepOfSorted(int[] from, int[] to)
    {
        int count = 0;
        foreach (int x in from) if (x < 50) to[count++] = x;
        return count;
    }

    // orderings removes: Compare(Gt)
    public static int InOrder(int a, int b) => a < b || !(a > b) ? Twice(a) : 0;

    // finally has: RotateLeft
    public static uint Rotate(uint x) => x >> 7 | x << 25;

    // finally lacks: Caught
    public static int Guarded(List<int> values)
    {
        int total = 0;
        foreach (int value in values) total += value;
        return total;
    }
}
