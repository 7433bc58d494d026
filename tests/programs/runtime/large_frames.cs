// Methods whose variables take far more room than most: the references among them must follow collections, and handlers
// and arguments on the stack must be found.
using System.Runtime.CompilerServices;

for (int round = 0; round < 3; round++)
{
    Console.WriteLine(Fill(round, 1, 2, 3, 4, 5, 6, 7, 8, "end"));
}

static string Fill(int depth, long a, long b, long c, long d, long e, long f, long g, long h, string last)
{
    Names names = default;
    Numbers numbers = default;
    for (int i = 0; i < 9000; i += 1000)
    {
        names[i] = $"{last}{i + depth}";
        numbers[i * 2] = a + b + c + d + e + f + g + h + i;
    }

    try
    {
        GC.Collect();
        throw new InvalidOperationException(depth == 0 ? last : Fill(depth - 1, h, g, f, e, d, c, b, a * 2, names[1000]));
    }
    catch (InvalidOperationException error)
    {
        return $"{error.Message} {names[8000]} {numbers[16000]}";
    }
}

[InlineArray(9000)]
struct Names
{
    string first;
}

[InlineArray(17000)]
struct Numbers
{
    long first;
}
