// Structs of seven and eight numbers or references fill the result registers of x64, and are too many for those of arm64.
using System.Runtime.CompilerServices;

Func<int, Seven> indirect = MakeSeven;
for (int round = 0; round < 3; round++)
{
    try
    {
        Console.WriteLine($"{MakeEight(round)} {indirect(round)} {Floats(round)}");
    }
    catch (InvalidOperationException failure)
    {
        Console.WriteLine(failure.Message);
    }
}

[MethodImpl(MethodImplOptions.NoInlining)]
static Eight MakeEight(int n) =>
    n == 1 ? throw new InvalidOperationException("none") : new(n, 2, 3, "d" + n, 5, 6, "g" + n, "h" + n);

[MethodImpl(MethodImplOptions.NoInlining)]
static Seven MakeSeven(int n) => new(1, 2, 3, 4, 5, 6, (sbyte)~n);

[MethodImpl(MethodImplOptions.NoInlining)]
static (float, double, float, double, float, double, float, double) Floats(int n) => (1, 2, 3, 4, 5, 6, 7, n + 0.5);

record struct Seven(int A, int B, int C, int D, int E, int F, sbyte G);

record struct Eight(int A, long B, byte C, string D, short E, int F, string G, object H);
