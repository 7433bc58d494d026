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
}
