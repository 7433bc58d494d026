// Plain `for` loops over arrays of four sizes. Each figure is nanoseconds for one call, the best of several batches.
using System.Diagnostics;
using System.Runtime.CompilerServices;

foreach (int length in new[] { 4_000, 8, 100, 4_000_000 })
{
    var data = new Data(length);
    Measure<Sum>(data);
    Measure<Dot>(data);
    Measure<ScaleAndAdd>(data);
    Measure<MinAndMax>(data);
    Measure<Count>(data);
}

static void Measure<T>(Data data) where T : struct, ILoop
{
    // Both runtimes optimise a method only after many calls, and .NET also waits for a quiet moment.
    var brief = new Data(Math.Min(data.Left.Length, 4_000));
    for (var clock = Stopwatch.StartNew(); clock.ElapsedMilliseconds < 300;)
    {
        Repeat<T>(brief, 1_000);
    }

    int calls = Math.Max(4_000_000 / (data.Left.Length + 30), 1);
    double best = double.MaxValue;
    for (int batch = 0; batch < 60; batch++)
    {
        long start = Stopwatch.GetTimestamp();
        Repeat<T>(data, calls);
        best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalNanoseconds / calls);
    }

    Console.WriteLine($"{typeof(T).Name} of {data.Left.Length}: {Repeat<T>(new Data(data.Left.Length), 3)}");
    Console.Error.WriteLine($"{typeof(T).Name}_{data.Left.Length}={best:F2}");
}

[MethodImpl(MethodImplOptions.NoInlining)]
static long Repeat<T>(Data data, int calls) where T : struct, ILoop
{
    long check = 0;
    for (int call = 0; call < calls; call++)
    {
        check += T.Run(data);
    }

    return check;
}

sealed class Data(int length)
{
    public readonly int[] Left = Fill(length, i => i * 7919 % 2001 - 1000);
    public readonly int[] Right = Fill(length, i => i % 13 - 6);
    public readonly float[] From = Fill(length, i => i % 7 + 0.5f);
    public readonly float[] To = new float[length];

    static T[] Fill<T>(int length, Func<int, T> element) => Enumerable.Range(0, length).Select(element).ToArray();
}

interface ILoop
{
    static abstract long Run(Data data);
}

struct Sum : ILoop
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Run(Data data)
    {
        int[] values = data.Left;
        int total = 0;
        for (int i = 0; i < values.Length; i++) total += values[i];
        return total;
    }
}

// Of integers: a sum of floats must be added in order, so it cannot use vectors.
struct Dot : ILoop
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Run(Data data)
    {
        int[] left = data.Left, right = data.Right;
        int total = 0;
        for (int i = 0; i < left.Length; i++) total += left[i] * right[i];
        return total;
    }
}

struct ScaleAndAdd : ILoop
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Run(Data data)
    {
        float[] from = data.From, to = data.To;
        for (int i = 0; i < from.Length; i++) to[i] += from[i] * 1.5f;
        return (long)to[1];
    }
}

struct MinAndMax : ILoop
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Run(Data data)
    {
        int[] values = data.Left;
        int least = int.MaxValue, most = int.MinValue;
        for (int i = 0; i < values.Length; i++)
        {
            if (values[i] < least) least = values[i];
            if (values[i] > most) most = values[i];
        }

        return most - least;
    }
}

struct Count : ILoop
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Run(Data data)
    {
        int[] values = data.Left;
        int count = 0;
        for (int i = 0; i < values.Length; i++)
        {
            if (values[i] > 500) count++;
        }

        return count;
    }
}
