using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace System.Security.Cryptography;

/// <summary>Makes a digest of bytes that come all at once, or in parts.</summary>
public abstract class HashAlgorithm : IDisposable
{
    private const int StreamBlock = 16 * 1024;

    protected int HashSizeValue;
    protected byte[] HashValue;

    private bool isDisposed;

    public virtual int HashSize => HashSizeValue;

    public virtual byte[] Hash => (byte[])HashValue?.Clone();

    public byte[] ComputeHash(byte[] buffer) => ComputeHash(buffer, 0, Throw.IfNull(buffer, "buffer").Length);

    public byte[] ComputeHash(byte[] buffer, int offset, int count)
    {
        TransformBlock(buffer, offset, count, null, 0);
        HashValue = HashFinal();
        Initialize();
        return Hash;
    }

    public byte[] ComputeHash(Stream inputStream)
    {
        var block = new byte[StreamBlock];
        for (int count; (count = inputStream.Read(block, 0, block.Length)) > 0;)
        {
            TransformBlock(block, 0, count, null, 0);
        }

        return ComputeHash(block, 0, 0);
    }

    public Task<byte[]> ComputeHashAsync(Stream inputStream, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => ComputeHash(inputStream), cancellationToken);

    public bool TryComputeHash(ReadOnlySpan<byte> source, Span<byte> destination, out int bytesWritten) =>
        Digest.TryCopy(ComputeHash(source.ToArray()), destination, out bytesWritten);

    public int TransformBlock(
        byte[] inputBuffer, int inputOffset, int inputCount, byte[] outputBuffer, int outputOffset)
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        Throw.IfNotRange(inputOffset, inputCount, Throw.IfNull(inputBuffer, "inputBuffer").Length);
        HashCore(inputBuffer, inputOffset, inputCount);
        if (outputBuffer != null)
        {
            Array.Copy(inputBuffer, inputOffset, outputBuffer, outputOffset, inputCount);
        }

        return inputCount;
    }

    public byte[] TransformFinalBlock(byte[] inputBuffer, int inputOffset, int inputCount)
    {
        ComputeHash(inputBuffer, inputOffset, inputCount);
        return inputBuffer.AsSpan(inputOffset, inputCount).ToArray();
    }

    public abstract void Initialize();

    public void Clear() => Dispose();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) => isDisposed = true;

    protected abstract void HashCore(byte[] array, int ibStart, int cbSize);

    protected abstract byte[] HashFinal();
}
