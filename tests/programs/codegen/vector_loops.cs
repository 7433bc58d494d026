// Loops that become vector code, at every length around a vector's and at shifting alignments. Each must leave exactly
// what the scalar code would, in the elements that it covers and in those around them.
using System.Runtime.InteropServices;

Loops.Check("sum", d => { int t = 5; var a = d.A; for (int i = 0; i < a.Length; i++) t += a[i]; return t; });
Loops.Check("long sum", d => { long t = 5; foreach (int x in d.A) t += x; return t; });
Loops.Check("unsigned sum", d => { ulong t = 0; foreach (int x in d.A) t += (uint)x; return (long)t; });
Loops.Check("byte sums", d =>
{
    int t = 0;
    var b = d.Bytes;
    var s = d.Shorts;
    for (int i = 0; i < b.Length; i++) t = t + b[i] - (sbyte)b[i] * 3 + s[i] - (ushort)s[i] * 5;
    return t;
});
Loops.Check("wide byte sum", d => { long t = 0; foreach (byte x in d.Bytes) t += x; return t; });
Loops.Check("wide short sum", d => { long t = 0; foreach (short x in d.Shorts) t -= x; return t; });
Loops.Check("dot", d => { int t = 0; Span<int> a = d.A, b = d.B; for (int i = 0; i < a.Length; i++) t += a[i] * b[i]; return t; });
Loops.Check("long dot", d =>
{
    long t = 0;
    var a = d.A;
    var l = d.Longs;
    for (int i = 0; i < a.Length; i++) t += l[i] * (a[i] + 1);
    return t;
});
Loops.Check("product", d => { int t = 3; foreach (int x in d.A) t *= x | 1; return t; });
Loops.Check("extremes", d =>
{
    int least = int.MaxValue, most = -7;
    foreach (int x in d.A)
    {
        if (x < least) least = x;
        most = Math.Max(most, x);
    }
    return (long)least << 32 ^ most;
});
Loops.Check("long extremes", d =>
{
    long least = 0, most = long.MinValue;
    foreach (long x in d.Longs) (least, most) = (Math.Min(least, x), Math.Max(most, x));
    return least * 31 + most;
});
Loops.Check("bits", d =>
{
    int all = -1, any = 0, odd = 9;
    foreach (int x in d.A) (all, any, odd) = (all & (x | 0x0ff0f0), any | (x & x >> 9 & x >> 17), odd ^ ~x);
    return all + 31L * any + 997L * odd;
});
Loops.Check("counts", d =>
{
    int above = 0, small = 0;
    foreach (int x in d.A)
    {
        if (x >= 1000) above++;
        small += (uint)x <= 0x70000000 ? 1 : 0;
    }
    return above * 10000L + small;
});
Loops.Check("conditional sum", d => { long t = 0; foreach (int x in d.A) if (x % 4 != -1) t += x; return t; });
Loops.Check("float counts", d =>
{
    int t = 0;
    foreach (float x in d.Floats) t += (x > 3 ? 1 : 0) + (x <= -9 ? 64 : 0) + (x != x ? 4096 : 0) + (!(x < 1) ? 1 << 20 : 0);
    return t;
});
Loops.Check("double counts", d => { int t = 0; foreach (double x in d.Doubles) t += x >= 0.5 ? 3 : -1; return t; });
Loops.Check("store if less", d =>
{
    Span<int> a = d.A, b = d.B;
    for (int i = 0; i < a.Length; i++) if (b[i] + 3 < a[i]) a[i] = b[i] + 3;
    return 0;
});
Loops.Check("store elsewhere if", d =>
{
    Span<float> from = d.Floats;
    Span<short> to = d.Shorts;
    for (int i = 0; i < from.Length; i++) if (!(from[i] > 2)) to[i] = (short)i;
    return 0;
});
Loops.Check("wide store if", d =>
{
    Span<int> a = d.A;
    Span<double> to = d.Doubles;
    for (int i = 0; i < a.Length; i++) if ((a[i] & 64) != 0) to[i] = a[i];
    return 0;
});
Loops.Check("narrow store if", d =>
{
    Span<long> l = d.Longs;
    Span<int> to = d.Shifted;
    for (int i = 0; i < l.Length; i++) if (l[i] >= 0) to[i] = (int)l[i];
    return 0;
});
Loops.Check("knapsack", d =>
{
    var best = d.Longs;
    int weight = 1 + d.Key * 13 % 97;
    for (int i = best.Length - 1; i >= weight; i--) if (best[i - weight] + 5 > best[i]) best[i] = best[i - weight] + 5;
    for (int i = best.Length - 1; i >= weight; i--) best[i] ^= best[i - weight] * 3;
    return 0;
});
Loops.Check("search", d =>
{
    var a = d.A;
    int wanted = a.Length > 0 ? a[^(1 + a.Length / 7)] : 0, total = 0;
    for (int i = 0; i < a.Length; i++)
    {
        if (a[i] == wanted) return total * 10000L + i;
        total += a[i];
    }
    return -1;
});
Loops.Check("copy until", d =>
{
    Span<long> from = d.Longs;
    Span<byte> to = d.Bytes;
    int i = 0;
    for (; i < from.Length && (from[i] >> 40 & 4095) != 7 && to[i] + i != 2999; i++) to[i] = (byte)from[i];
    return i;
});
Loops.Check("float total", d =>
{
    double total = 0.1;
    float product = 1;
    var x = d.Others;
    for (int i = 0; i < x.Length; i++) (total, product) = (total + x[i] / (i + 0.3) + i, product * (1 + 0.1f / x[i]));
    return BitConverter.DoubleToInt64Bits(total) + BitConverter.SingleToInt32Bits(product);
});
Loops.Check("float choice", d =>
{
    Span<float> x = d.Floats, y = d.Others;
    Span<int> a = d.A;
    for (int i = 0; i < x.Length; i++) y[i] = (x[i] < y[i] ? x[i] : -y[i]) + ((a[i] & 8) == 0 ? y[i] : 2);
    return 0;
});
Loops.Check("counter", d => { int t = 0; var a = d.A; for (int i = 0; i < a.Length; i++) t += a[i] * i; return t; });
Loops.Check("no memory", d => { long t = 0; int n = d.A.Length; for (int i = 3; i < n; i++) t += (long)i * i ^ i; return t; });
Loops.Check("second counter", d =>
{
    var a = d.A;
    int value = 7, step = d.Key;
    for (int i = 0; i < a.Length; i++, value += step) a[i] = value;
    return value;
});
Loops.Check("descending", d =>
{
    int t = 0;
    Span<int> a = d.A, b = d.B;
    for (int i = a.Length - 1; i >= 0; i--) (t, b[i]) = (t + a[i], a[i] - i);
    return t;
});
Loops.Check("scale", d => { Span<float> f = d.Floats, g = d.Others; for (int i = 0; i < f.Length; i++) g[i] += f[i] * 1.5f; return 0; });
Loops.Check("float functions", d =>
{
    Span<float> f = d.Floats, g = d.Others;
    for (int i = 0; i < f.Length; i++) g[i] = MathF.Sqrt(MathF.Abs(f[i])) / -MathF.Floor(g[i]) - MathF.Round(f[i]);
    return 0;
});
Loops.Check("double functions", d =>
{
    foreach (ref double x in d.Doubles) x = Math.Ceiling(x) * Math.Truncate(x / 3) - Math.Sqrt(Math.Abs(-x));
    return 0;
});
Loops.Check("clamp", d => { foreach (ref float x in d.Floats) x = MathF.Min(MathF.Max(x, 0), 8); return 0; });
Loops.Check("to floats", d => { var a = d.A; var f = d.Floats; for (int i = 0; i < a.Length; i++) f[i] = a[i]; return 0; });
Loops.Check("to doubles", d =>
{
    var a = d.A;
    var f = d.Floats;
    var e = d.Doubles;
    for (int i = 0; i < a.Length; i++) f[i] = (float)(e[i] = a[i] * 0.25 + f[i]);
    return 0;
});
Loops.Check("from floats", d => { var a = d.A; var f = d.Floats; for (int i = 0; i < a.Length; i++) a[i] = (int)(f[i] * 1e8f); return 0; });
Loops.Check("from doubles", d => { var a = d.A; var e = d.Doubles; for (int i = 0; i < a.Length; i++) a[i] = (int)(e[i] * 1e8); return 0; });
Loops.Check("from longs", d => { var l = d.Longs; var e = d.Doubles; for (int i = 0; i < l.Length; i++) e[i] = l[i]; return 0; });
Loops.Check("narrowing", d =>
{
    var a = d.A;
    var b = d.Bytes;
    var s = d.Shorts;
    for (int i = 0; i < a.Length; i++) (b[i], s[i]) = ((byte)(a[i] >> 5), (short)(b[i] * a[i]));
    return 0;
});
Loops.Check("narrowing longs", d =>
{
    var l = d.Longs;
    var a = d.A;
    var b = d.Bytes;
    var s = d.Shorts;
    for (int i = 0; i < l.Length; i++) (a[i], b[i], s[i]) = ((int)(l[i] >>> 13), (byte)l[i], (short)(l[i] << 3));
    return 0;
});
Loops.Check("shifts", d =>
{
    Span<int> a = d.A, b = d.B;
    int by = d.Key;
    for (int i = 0; i < a.Length; i++) a[i] = (a[i] << by) + (a[i] >> b[i]) + (b[i] >>> a[i]) + b[i] / 8 - b[i] % 16;
    return 0;
});
Loops.Check("long shifts", d => { int by = d.Key; foreach (ref long x in d.Longs) x = (x >> by) + long.RotateLeft(-x, 9); return 0; });
Loops.Check("select", d => { var a = d.A; var l = d.Longs; for (int i = 0; i < a.Length; i++) { long x = l[i]; l[i] = a[i] < 0 ? ~x : x + 1; } return 0; });
Loops.Check("fill", d => { var b = d.Bytes; byte key = (byte)d.Key; for (int i = 0; i < b.Length; i++) b[i] = key; return 0; });
Loops.Check("neighbours", d => { var a = d.A; for (int i = 0; i < a.Length - 1; i++) a[i] = a[i + 1] - a[i]; return 0; });
Loops.Check("recurrence", d => { var a = d.A; for (int i = 3; i < a.Length; i++) a[i] += a[i - 3]; return 0; });
Loops.Check("overlap", d => { Span<int> a = d.A, c = d.Shifted; for (int i = 0; i < a.Length; i++) c[i] = a[i] * 3 + 1; return 0; });
Loops.Check("descending overlap", d => { Span<int> a = d.A, c = d.Shifted; for (int i = a.Length - 1; i >= 0; i--) c[i] = a[i] + 1; return 0; });
Loops.Check("overlap of sizes", d =>
{
    var a = d.A;
    var b = MemoryMarshal.AsBytes(d.Shifted);
    for (int i = 0; i < a.Length; i++) a[i] = b[i] + 1;
    return 0;
});
Loops.Check("ordered sum", d =>
{
    double t = 0;
    var f = d.Others;
    for (int i = 0; i < f.Length; i++) t = t + f[i] * 0.1 + i;
    return BitConverter.DoubleToInt64Bits(t);
});
Loops.Check("fields", d =>
{
    int t = 0;
    foreach (ref var pair in MemoryMarshal.Cast<long, (int Left, int Right)>(d.Longs)) t += pair.Left = Math.Max(pair.Right, 5) >> 1;
    return t;
});

/// <summary>Runs of numbers that start at some offset in longer arrays.</summary>
sealed class Data(int length, int offset)
{
    const int Margin = 100;

    readonly int[] a = Fill(length, x => (int)x), b = Fill(length, x => (int)(x >> 20));
    readonly long[] longs = Fill(length, x => x);
    readonly short[] shorts = Fill(length, x => (short)(x >> 9));
    readonly byte[] bytes = Fill(length, x => (byte)(x >> 30));
    readonly float[] floats = Fill(length, x => (float)Real(x)), others = Fill(length, x => (x >> 54) + 0.5f);
    readonly double[] doubles = Fill(length, Real);

    public int Key => length + offset;
    public Span<int> A => a.AsSpan(Margin / 2 + offset, length);
    public Span<int> Shifted => a.AsSpan(Margin / 2 + offset + length * 7 % 61 - 30, length);
    public Span<int> B => b.AsSpan(offset * 2, length);
    public Span<long> Longs => longs.AsSpan(offset, length);
    public Span<short> Shorts => shorts.AsSpan(offset, length);
    public Span<byte> Bytes => bytes.AsSpan(offset, length);
    public Span<float> Floats => floats.AsSpan(offset, length);
    public Span<float> Others => others.AsSpan(offset + 1, length);
    public Span<double> Doubles => doubles.AsSpan(offset, length);

    public long Hash(long hash)
    {
        for (int i = 0; i < a.Length; i++)
        {
            hash = hash * 31 + a[i] + 3L * b[i] + 5 * longs[i] + 7 * shorts[i] + 11 * bytes[i];
            hash = (hash ^ hash >> 29) + Bits(floats[i]) + 3 * Bits(others[i]) + 5 * Bits(doubles[i]);
        }
        return hash;
    }

    // Processors differ in the bits of a NaN.
    static long Bits(double value) => double.IsNaN(value) ? 1 : BitConverter.DoubleToInt64Bits(value);

    static double Real(long x) => (x >> 40 & 31) switch { 0 => double.NaN, 1 => -0.0, 2 => 1 / 0.0, _ => (x >> 54) / 8.0 };

    static T[] Fill<T>(int length, Func<long, T> convert)
    {
        var values = new T[length + Margin];
        long state = length;
        for (int i = 0; i < values.Length; i++) values[i] = convert(state = state * 6364136223846793005 + 1442695040888963407);
        return values;
    }
}

static class Loops
{
    static readonly int[] Lengths = [0, 1, 7, 8, 9, 15, 16, 17, 31, 32, 33, 47, 63, 64, 65, 100, 129, 255, 256, 257, 300, 1001];

    public static void Check(string name, Func<Data, long> loop)
    {
        // This makes the loop hot, in runs that are long enough to be done in strips too.
        var large = new Data(name is "sum" or "counter" or "descending" ? 70000 : 3000, 0);
        long hash = 0;
        for (int round = 0; round < 40; round++) hash = hash * 31 + loop(large);
        foreach (int length in Lengths)
        {
            var data = new Data(length, length % 17);
            hash = data.Hash(hash * 31 + loop(data));
        }
        Console.WriteLine($"{name}: {large.Hash(hash):x16}");
    }
}
