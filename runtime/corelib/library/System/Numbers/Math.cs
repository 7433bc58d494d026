using System.Runtime;

namespace System;

// The overloads that belong to no family.
public static partial class Math
{
    public static double Clamp(double value, double min, double max) => double.Confine(value, min, max);

    public static float Abs(float value) => Intrinsic.Abs(value);
    public static int Sign(float value) => MathF.Sign(value);
    public static float Max(float val1, float val2) => Intrinsic.Max(val1, val2);
    public static float Min(float val1, float val2) => Intrinsic.Min(val1, val2);
    public static float Clamp(float value, float min, float max) => float.Confine(value, min, max);

    public static decimal Abs(decimal value) => decimal.Abs(value);
    public static int Sign(decimal value) => decimal.Sign(value);
    public static decimal Max(decimal val1, decimal val2) => decimal.Max(val1, val2);
    public static decimal Min(decimal val1, decimal val2) => decimal.Min(val1, val2);
    public static decimal Clamp(decimal value, decimal min, decimal max) => decimal.Clamp(value, min, max);
    public static decimal Ceiling(decimal d) => decimal.Ceiling(d);
    public static decimal Floor(decimal d) => decimal.Floor(d);
    public static decimal Truncate(decimal d) => decimal.Truncate(d);
    public static decimal Round(decimal d) => decimal.Round(d);
    public static decimal Round(decimal d, int decimals) => decimal.Round(d, decimals);
    public static decimal Round(decimal d, MidpointRounding mode) => decimal.Round(d, mode);
    public static decimal Round(decimal d, int decimals, MidpointRounding mode) => decimal.Round(d, decimals, mode);

    public static int DivRem(int a, int b, out int result)
    {
        result = a % b;
        return a / b;
    }

    public static long DivRem(long a, long b, out long result)
    {
        result = a % b;
        return a / b;
    }

    public static long BigMul(int a, int b) => (long)a * b;
    public static ulong BigMul(uint a, uint b) => (ulong)a * b;
    public static Int128 BigMul(long a, long b) => (Int128)a * b;
    public static UInt128 BigMul(ulong a, ulong b) => (UInt128)a * b;

    public static ulong BigMul(ulong a, ulong b, out ulong low)
    {
        low = a * b;
        return Intrinsic.MultiplyHigh(a, b);
    }

    public static long BigMul(long a, long b, out long low)
    {
        low = a * b;
        return (long)BigMul(a, b).upper;
    }

    /// <summary>Whole half turns come off exactly, so the sine of one is exactly zero.</summary>
    internal static double SinOfHalfTurns(double x)
    {
        double whole = Round(x);
        return x == whole ? x * 0 : Sin((x - whole) * PI) * (whole % 2 == 0 ? 1 : -1);
    }

    internal static extern double Hypot(double x, double y);
}
