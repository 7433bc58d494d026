using System.Runtime.CompilerServices;

int total = 0;
for (int i = 0; i < 200; i++) total += Cases.Small(i) + Cases.Barred(i) + Cases.Fibonacci(i % 10);
return total == 61660 ? 0 : 1;

static class Cases
{
    static int Twice(int n) => n + n;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Kept(int n) => n;

    // inline removes: Call Cases.Twice
    public static int Small(int n) => Twice(n) + 1;

    // finally has: Call Cases.Kept
    public static int Barred(int n) => Kept(n);

    // inline adds: , -4
    // finally has: Call Cases.Fibonacci
    public static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);
}
