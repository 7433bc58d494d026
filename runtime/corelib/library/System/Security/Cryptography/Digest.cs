namespace System.Security.Cryptography;

/// <summary>A hash in progress. Its state is kept here between the calls of a native that moves it on.</summary>
/// <param name="size">That of the result in bytes, which also names the algorithm.</param>
internal sealed class Digest(int size)
{
    // A native cannot be interrupted.
    private const int LongestPiece = 1 << 16;
    private const int StateSize = 256;

    private readonly byte[] state = new byte[StateSize];
    private bool isStarted;

    public int BlockSize => size > 32 ? 128 : 64;

    public static bool TryCopy(byte[] hash, Span<byte> destination, out int bytesWritten) =>
        (bytesWritten = hash.AsSpan().TryCopyTo(destination) ? hash.Length : 0) > 0;

    public void Reset() => isStarted = false;

    public void Add(ReadOnlySpan<byte> bytes)
    {
        for (int count; !bytes.IsEmpty; bytes = bytes.Slice(count))
        {
            count = Math.Min(bytes.Length, LongestPiece);
            Advance(size, isStarted, state, bytes.Slice(0, count), default);
            isStarted = true;
        }
    }

    /// <summary>Adds the last bytes, gives the result, and starts afresh.</summary>
    public byte[] Finish(ReadOnlySpan<byte> bytes = default)
    {
        int early = Math.Max(bytes.Length - LongestPiece, 0);
        Add(bytes.Slice(0, early));
        var hash = new byte[size];
        Advance(size, isStarted, state, bytes.Slice(early), hash);
        isStarted = false;
        return hash;
    }

    /// <summary>Hashes some bytes into the state, or if there is room for the result, into that.</summary>
    private static extern void Advance(
        int size, bool isStarted, Span<byte> state, ReadOnlySpan<byte> bytes, Span<byte> result);
}
