using System.Numerics;
using System.Runtime;

namespace System;

/// <summary>
/// Pseudo-random numbers. With a seed, or in a derived class, they come from Knuth's subtractive generator and are the
/// same as .NET's; otherwise from SplitMix64, which is faster and can be shared between threads.
/// </summary>
public class Random
{
    private const int Lag = 55;
    private const ulong Gamma = 0x9E3779B97F4A7C15;

    private static Random shared;

    // Null for SplitMix64.
    private readonly int[] ring;
    private int front;
    private int back = 21;
    private ulong counter;

    public Random()
    {
        counter = Entropy();
        ring = GetType() == typeof(Random) ? null : Seed((int)counter);
    }

    public Random(int Seed) => ring = Random.Seed(Seed);

    public static Random Shared => shared ??= new Random();

    public virtual int Next() => ring == null ? (int)Below(int.MaxValue) : Subtract();

    public virtual int Next(int maxValue)
    {
        Throw.IfNegative(maxValue, "maxValue");
        return ring == null ? (int)Below((ulong)maxValue) : (int)(Sample() * maxValue);
    }

    public virtual int Next(int minValue, int maxValue)
    {
        long range = (long)RangeOf(minValue, maxValue);
        if (ring == null)
        {
            return (int)(minValue + (long)Below((ulong)range));
        }

        return (int)(minValue + (long)((range <= int.MaxValue ? Sample() : FineSample()) * range));
    }

    public virtual long NextInt64()
    {
        ulong value;
        do
        {
            value = NextBits() >> 1;
        }
        while (value == long.MaxValue);

        return (long)value;
    }

    public virtual long NextInt64(long maxValue)
    {
        Throw.IfNegative(Math.Sign(maxValue), "maxValue");
        return NextInt64(0, maxValue);
    }

    public virtual long NextInt64(long minValue, long maxValue) => minValue + (long)Below(RangeOf(minValue, maxValue));

    public virtual double NextDouble() => Sample();

    public virtual float NextSingle()
    {
        float value;
        do
        {
            value = (float)Sample();
        }
        while (value >= 1);

        return value;
    }

    public virtual void NextBytes(byte[] buffer) => NextBytes(Throw.IfNull(buffer, "buffer").AsSpan());

    public virtual void NextBytes(Span<byte> buffer)
    {
        for (int index = 0; index < buffer.Length; index++)
        {
            buffer[index] = (byte)Next();
        }
    }

    public void Shuffle<T>(T[] values) => Shuffle(Throw.IfNull(values, "values").AsSpan());

    public void Shuffle<T>(Span<T> values)
    {
        for (int index = 0; index < values.Length - 1; index++)
        {
            int other = Next(index, values.Length);
            (values[index], values[other]) = (values[other], values[index]);
        }
    }

    public T[] GetItems<T>(T[] choices, int length) =>
        GetItems(new ReadOnlySpan<T>(Throw.IfNull(choices, "choices")), length);

    public T[] GetItems<T>(ReadOnlySpan<T> choices, int length)
    {
        Throw.IfNegative(length, "length");
        var items = new T[length];
        GetItems(choices, items.AsSpan());
        return items;
    }

    public void GetItems<T>(ReadOnlySpan<T> choices, Span<T> destination)
    {
        if (choices.IsEmpty)
        {
            Throw.Argument("Span may not be empty.", "choices");
        }

        for (int index = 0; index < destination.Length; index++)
        {
            destination[index] = choices[Next(choices.Length)];
        }
    }

    public string GetString(ReadOnlySpan<char> choices, int length) => new string(GetItems(choices, length));

    public string GetHexString(int stringLength, bool lowercase = false) =>
        GetString(lowercase ? "0123456789abcdef" : "0123456789ABCDEF", stringLength);

    protected virtual double Sample() =>
        ring == null ? (NextBits() >> 11) * (1.0 / (1L << 53)) : Subtract() * (1.0 / int.MaxValue);

    /// <summary>Bits from the operating system's generator.</summary>
    internal static extern ulong Entropy();

    private static ulong RangeOf(long minValue, long maxValue)
    {
        if (minValue > maxValue)
        {
            Throw.OutOfRange("minValue", "'minValue' cannot be greater than maxValue.");
        }

        return (ulong)(maxValue - minValue);
    }

    // The sign is a coin toss, so it must not be a branch.
    private static int Difference(int left, int right) => left - right + ((left - right) >> 31 & int.MaxValue);

    private static int[] Seed(int seed)
    {
        var ring = new int[Lag];
        int previous = ring[Lag - 1] = 161803398 - (seed == int.MinValue ? int.MaxValue : Math.Abs(seed));
        int current = 1;
        for (int step = 1; step < Lag; step++)
        {
            ring[21 * step % Lag - 1] = current;
            (previous, current) = (current, Difference(previous, current));
        }

        for (int step = 0; step < 4 * Lag; step++)
        {
            ring[step % Lag] = Difference(ring[step % Lag], ring[(step + 31) % Lag]);
        }

        return ring;
    }

    private int Subtract()
    {
        int value = ring[front] - ring[back];
        value = Difference(value == int.MaxValue ? value - 1 : value, 0);
        ring[front] = value;
        front = front + 1 >= Lag ? 0 : front + 1;
        back = back + 1 >= Lag ? 0 : back + 1;
        return value;
    }

    // One draw has too few values for a range beyond int.MaxValue, so a second gives it a sign.
    private double FineSample()
    {
        int magnitude = Subtract();
        return ((Subtract() % 2 == 0 ? -magnitude : magnitude) + (int.MaxValue - 1.0)) / (2.0 * int.MaxValue - 1);
    }

    private ulong NextBits()
    {
        if (ring != null)
        {
            return (uint)Next(1 << 22) | ((ulong)(uint)Next(1 << 22) << 22) | ((ulong)(uint)Next(1 << 20) << 44);
        }

        ulong bits = this == shared ? Intrinsic.FetchAdd(ref counter, Gamma) : counter += Gamma;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }

    private ulong Below(ulong range)
    {
        // For a range of 32 bits, the bias of a plain product is below one part in four billion.
        if (ring == null && range <= uint.MaxValue)
        {
            return Intrinsic.MultiplyHigh(NextBits(), range);
        }

        ulong value = 0;
        while (range > 1 && (value = NextBits() >> BitOperations.LeadingZeroCount(range - 1)) >= range)
        {
        }

        return value;
    }
}
