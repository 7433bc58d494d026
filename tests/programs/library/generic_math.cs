// One algorithm over every number type, and the three ways of converting between them.
using System.Numerics;

Integer<sbyte>();
Integer<byte>();
Integer<short>();
Integer<uint>();
Integer<long>();
Integer<nuint>();
Integer<Int128>();
Integer<UInt128>();
Real<float>();
Real<double>();
Real<Half>();
Console.WriteLine($"{Mean<decimal>([1, 2, 4.5m])} {Mean<BigInteger>([10, 20, 31])} {Mean<double>([1, 2])}");

Conversions(-1);
Conversions(300L);
Conversions(ulong.MaxValue);
Conversions(-129.7);
Conversions(1e30f);
Conversions(double.NaN);
Conversions(255.9m);
Conversions(BigInteger.Pow(-10, 41));
Conversions(Int128.MaxValue);

static void Integer<T>() where T : IBinaryInteger<T>, IMinMaxValue<T>
{
    T six = T.Parse("6", null);
    Console.WriteLine(string.Join(' ', typeof(T).Name, T.MinValue, T.MaxValue + T.One, -six, ~six, six << 2, -six >>> 1,
        T.RotateRight(six, 2), T.PopCount(-six), T.LeadingZeroCount(six), T.TrailingZeroCount(T.Zero), T.Log2(six),
        T.DivRem(six, T.CreateChecked(4)), T.IsPow2(six), T.Clamp(six, T.Zero, T.One), T.Sign(-six),
        Attempt(() => checked(T.MaxValue + T.One)), Attempt(() => T.Abs(T.MinValue)), T.MaxMagnitude(-six, T.One)));
}

static void Real<T>() where T : IFloatingPointIeee754<T>
{
    T two = T.One + T.One;
    Console.WriteLine(
        string.Join(' ', typeof(T).Name, T.Sqrt(two), T.Pi, T.Epsilon, T.Round(T.E, 2), T.BitDecrement(two),
        T.Max(T.NaN, two), T.MaxNumber(T.NaN, two), T.IsNegative(T.NegativeZero), T.IsEvenInteger(two), T.ILogB(T.Tau),
        T.IsSubnormal(T.Epsilon), T.Hypot(two, two).ToString("F2", null), T.Floor(-T.Pi), T.One / T.Zero));
}

static T Mean<T>(T[] values) where T : INumber<T> => values.Aggregate((a, b) => a + b) / T.CreateChecked(values.Length);

static void Conversions<T>(T value) where T : INumber<T> => Console.WriteLine(
    $"{value}: {To<T, byte>(value)} {To<T, int>(value)} {To<T, ulong>(value)} "
    + $"{To<T, float>(value)} {To<T, Int128>(value)}");

static string To<TFrom, TTo>(TFrom value) where TFrom : INumber<TFrom> where TTo : INumber<TTo> =>
    $"{Attempt(() => TTo.CreateChecked(value))}/{TTo.CreateSaturating(value)}/{TTo.CreateTruncating(value)}";

static string Attempt<T>(Func<T> work)
{
    try
    {
        return work().ToString();
    }
    catch (OverflowException)
    {
        return "!";
    }
}
