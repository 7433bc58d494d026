using System.Numerics;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

Operators<byte>();
Operators<sbyte>();
Operators<short>();
Operators<ushort>();
Operators<int>();
Operators<uint>();
Operators<long>();
Operators<ulong>();
Operators<float>();
Operators<double>();

var floats = Vector128.Create(1.5f, -2.5f, float.NaN, 3e9f);
Console.WriteLine($"{Vector128.Floor(floats)} {Vector128.Ceiling(floats)} {Vector128.Round(floats)} {Vector128.Sqrt(floats)}");
Console.WriteLine($"{Vector128.ConvertToInt32(floats)} {Vector128.ConvertToSingle(Vector128.Create(1, -2, 3, int.MaxValue))}");
Console.WriteLine($"{Vector128.Widen(floats)} {Vector128.Narrow(Vector128.Create(0.1, 2), Vector128.Create(-3, 1e300))}");
Console.WriteLine($"{floats == floats + Vector128<float>.Zero} {floats.Equals(floats)} {Vector128.Max(floats, Vector128<float>.One)}");
Console.WriteLine($"{Vector128.Shuffle(floats, Vector128.Create(3, 0, 9, 1))} {floats.WithElement(2, 7).AsVector4()}");

var bytes = Vector128.CreateSequence((byte)250, (byte)3);
Console.WriteLine($"{Vector128.Shuffle(bytes, Vector128<byte>.Indices * 2)} {Vector128.WidenUpper(bytes.AsSByte())}");
var shorts = Vector256.CreateSequence((short)-3000, (short)777);
Console.WriteLine($"{Vector256.Widen(shorts)} {Vector256.Narrow(shorts, -shorts)} {shorts.GetUpper().GetLower()}");
var pair = Vector64.Create(-5, 70000);
Console.WriteLine($"{Vector64.Widen(pair)} {Vector64.Narrow(pair, pair + pair)} {pair.ToVector128()} {Vector64.Sum(pair)}");

// The length of Vector<T> is the machine's, so only results that do not depend on it are shown.
int[] numbers = Enumerable.Range(-20, 103).ToArray();
var (total, at) = (Vector<int>.Zero, 0);
for (; at <= numbers.Length - Vector<int>.Count; at += Vector<int>.Count)
{
    var chunk = new Vector<int>(numbers, at);
    total += Vector.ConditionalSelect(Vector.LessThan(chunk, Vector<int>.Zero), -chunk, chunk * chunk);
}
Console.WriteLine(Vector.Sum(total) + numbers.Skip(at).Sum(x => x * x));
var reals = Enumerable.Range(0, 64).Select(x => (float)x).ToArray();
foreach (ref var chunk in MemoryMarshal.Cast<float, Vector<float>>(reals.AsSpan()))
{
    Vector<int> isSmall = Vector.LessThan(chunk, new Vector<float>(10));
    chunk = Vector.ConditionalSelect(isSmall, Vector.SquareRoot(chunk * chunk), chunk / 2);
}
Console.WriteLine(reals.Sum());

var holder = new List<(byte Tag, Vector256<double> Value)> { (1, Vector256.Create(1.0, 2, 3, 4)) };
Func<Vector256<double>, Vector256<double>> twice = value => value + value;
object boxed = twice(holder[0].Value);
Console.WriteLine($"{boxed} {boxed.Equals(holder[0].Value * 2)} {Vector128<char>.IsSupported} {Vector128.IsHardwareAccelerated}");

Try(() => Vector128<bool>.Count);
Try(() => Vector128<char>.Zero + Vector128<char>.Zero);
Try(() => floats[4]);
Try(() => Vector128.Create(new int[3]));
Try(() => Vector256.Create(new int[9], 2));
Try(() => Vector128.Create((ReadOnlySpan<int>)new int[3]));
Try(() => Vector128<int>.One / Vector128<int>.Zero);
Try(() => { floats.CopyTo(new float[5], 2); return 0; });

static void Try(Func<object> action)
{
    try { Console.WriteLine(action()); }
    catch (Exception error) { Console.WriteLine(error.GetType().Name); }
}

static void Operators<T>() where T : INumber<T>
{
    T[] values = Enumerable.Range(0, 128).Select(x => T.CreateTruncating(x * 37 % 101 - 40)).ToArray();
    Vector128<T> a = Vector128.Create(values), b = Vector128.Create(values, 19);
    Console.WriteLine($"{typeof(T).Name} {Vector128<T>.Count}: {a + b} {a - b} {a * b} {a / b} {-a} {Vector128.Abs(a)}");
    Console.WriteLine($"{Vector128.Min(a, b)} {Vector128.Max(a, b)} {Vector128.Sum(a)} {Vector128.Dot(a, b)} {a.ToScalar()}");
    Console.WriteLine($"{(a << 3 ^ b >> 2 | a >>> 65 & ~b).AsUInt64():x} {Vector128.GreaterThan(a, b).ExtractMostSignificantBits()}");
    Vector256<T> c = Vector256.Create(values, 3), d = Vector256.Create(values, 50);
    Vector512<T> e = Vector512.Create(values, 7);
    Vector64<T> f = Vector64.Create(values, 1);
    Console.WriteLine(string.Join(' ',
        Vector256.Sum(Vector256.ConditionalSelect(Vector256.LessThanOrEqual(c, d), c, d)), c[Vector256<T>.Count - 1],
        Vector256.LessThan(c, d).ExtractMostSignificantBits(), Vector256.GreaterThanAny(c, d), c == d,
        Vector512.Sum(e), e.ExtractMostSignificantBits(), Vector512.EqualsAll(e, e),
        Vector64.Sum(f * f), f.ExtractMostSignificantBits(), Vector64.LessThanAll(f, f + Vector64<T>.One)));
}
