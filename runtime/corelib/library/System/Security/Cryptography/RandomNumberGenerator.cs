using System.Runtime.InteropServices;

namespace System.Security.Cryptography;

/// <summary>Random bytes from the operating system, which are fit for secrets.</summary>
public abstract class RandomNumberGenerator : IDisposable
{
    public static RandomNumberGenerator Create() => new SystemSource();

    public static void Fill(Span<byte> data)
    {
        while (!data.IsEmpty)
        {
            ulong bits = Random.Entropy();
            int count = Math.Min(data.Length, sizeof(ulong));
            MemoryMarshal.AsBytes(new Span<ulong>(ref bits)).Slice(0, count).CopyTo(data);
            data = data.Slice(count);
        }
    }

    public static byte[] GetBytes(int count)
    {
        Throw.IfNegative(count, "count");
        var bytes = new byte[count];
        Fill(bytes);
        return bytes;
    }

    public static int GetInt32(int toExclusive) => GetInt32(0, toExclusive);

    public static int GetInt32(int fromInclusive, int toExclusive)
    {
        if (fromInclusive >= toExclusive)
        {
            Throw.Argument("Range of random number does not contain at least one possibility.");
        }

        // The draws beyond the last whole multiple of the range would favour the low numbers.
        ulong range = (uint)(toExclusive - fromInclusive), draw;
        do
        {
            draw = Random.Entropy();
        }
        while (draw / range == ulong.MaxValue / range);
        return fromInclusive + (int)(draw % range);
    }

    public static T[] GetItems<T>(ReadOnlySpan<T> choices, int length) => new Draws().GetItems(choices, length);

    public static void GetItems<T>(ReadOnlySpan<T> choices, Span<T> destination) =>
        new Draws().GetItems(choices, destination);

    public static string GetString(ReadOnlySpan<char> choices, int length) => new Draws().GetString(choices, length);

    public static string GetHexString(int stringLength, bool lowercase = false) =>
        new Draws().GetHexString(stringLength, lowercase);

    public static void Shuffle<T>(Span<T> values) => new Draws().Shuffle(values);

    public abstract void GetBytes(byte[] data);

    public virtual void GetBytes(byte[] data, int offset, int count) => GetBytes(data.AsSpan(offset, count));

    public virtual void GetBytes(Span<byte> data)
    {
        var bytes = new byte[data.Length];
        GetBytes(bytes);
        bytes.CopyTo(data);
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
    }

    private sealed class SystemSource : RandomNumberGenerator
    {
        public override void GetBytes(byte[] data) => Fill(Throw.IfNull(data, "data"));
    }

    /// <summary>Borrows the ways of choosing that <see cref="Random"/> builds on these two methods.</summary>
    private sealed class Draws : Random
    {
        public override int Next(int maxValue) => GetInt32(maxValue);

        public override int Next(int minValue, int maxValue) => GetInt32(minValue, maxValue);
    }
}
