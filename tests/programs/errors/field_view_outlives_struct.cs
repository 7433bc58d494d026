// .NET accepts this, and the span dangles.
using System.Runtime.InteropServices;

Console.WriteLine(Leak()[0]);

static Span<int> Leak()
{
    var pair = new Pair();
    return pair.AsSpan();
}

struct Pair
{
    private int first, second;

    public Span<int> AsSpan() => MemoryMarshal.CreateSpan(ref first, 2);
}
