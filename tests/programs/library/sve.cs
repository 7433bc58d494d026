// Each method of Sve must agree with Vector<T> where the processor has SVE, and throw where it has not.
using System.Numerics;
using System.Runtime.Intrinsics.Arm;
#pragma warning disable SYSLIB5003

int[] numbers = Enumerable.Range(0, 99).Select(x => x * 37 % 101 - 40).ToArray();
Vector<int> a = new(numbers), b = new(numbers, 19);
Vector<byte> c = Vector.AsVectorByte(a), d = Vector.AsVectorByte(b);
Vector<float> x = Vector.ConvertToSingle(a), y = Vector.ConvertToSingle(b);
Vector<double> z = Vector.WidenLower(x);

Check("counts", () => (Sve.Count8BitElements(), Sve.Count64BitElements()) == ((ulong)Vector<byte>.Count, (ulong)Vector<long>.Count));
Check("masks", () => Sve.CreateTrueMaskInt16() == Vector<short>.AllBitsSet && Sve.CreateFalseMaskInt64() == Vector<long>.Zero);
Check("arithmetic", () => Sve.Add(Sve.Multiply(a, b), Sve.Subtract(Sve.Abs(a), Sve.Negate(b))) == a * b + Vector.Abs(a) + b);
Check("floats", () => Sve.Divide(Sve.Sqrt(Sve.Abs(x)), Sve.Max(x, y)) == Vector.SquareRoot(Vector.Abs(x)) / Vector.Max(x, y));
Check("bits", () => Sve.Xor(Sve.And(a, Sve.Not(b)), Sve.Or(a, b)) == (a & ~b ^ (a | b)));
Check("unsigned", () => Sve.Min(c, d) == Vector.Min(c, d) && Sve.CompareLessThan(c, d) == Vector.LessThan(c, d));
Check("select", () => Sve.ConditionalSelect(Sve.CompareGreaterThanOrEqual(x, y), y, x) == Vector.Min(x, y));
Check("equality", () => Sve.CompareNotEqualTo(z, z) == Vector<double>.Zero && Sve.TestAnyTrue(Sve.CompareEqual(a, a), b));
Check("reductions", () => Sve.AddAcross(a)[0] == Vector.Sum(a) && Sve.AddAcross(x)[0] == Vector.Sum(x)
    && Sve.MinAcross(a)[0] == numbers[..Vector<int>.Count].Min() && Sve.MaxAcross(c)[0] == 255);
Check("a masked loop", () =>
{
    long total = 0;
    for (int i = 0; i < 50; i += (int)Sve.Count32BitElements())
    {
        var mask = Vector.AsVectorInt32(Sve.CreateWhileLessThanMask32Bit(i, 50));
        total += Sve.AddAcross(Sve.ConditionalSelect(mask, new Vector<int>(numbers, i), Vector<int>.Zero))[0];
    }
    return total == numbers[..50].Sum();
});

static void Check(string name, Func<bool> agrees)
{
    bool isRight;
    try { isRight = agrees() && Sve.IsSupported; }
    catch (PlatformNotSupportedException) { isRight = !Sve.IsSupported; }
    Console.WriteLine($"{name}: {isRight}");
}
