namespace System.Buffers;

/// <summary>Lends blocks of memory, so that they can be used again.</summary>
public abstract class MemoryPool<T> : IDisposable
{
    public static MemoryPool<T> Shared { get; } = new ArrayLender();

    public abstract int MaxBufferSize { get; }

    public abstract IMemoryOwner<T> Rent(int minBufferSize = -1);

    public void Dispose() => Dispose(true);

    protected abstract void Dispose(bool disposing);

    private sealed class ArrayLender : MemoryPool<T>
    {
        private const int DefaultBytes = 4096;

        public override int MaxBufferSize => Array.MaxLength;

        public override IMemoryOwner<T> Rent(int minBufferSize = -1) => new Loan(
            ArrayPool<T>.Shared.Rent(
                minBufferSize == -1 ? 1 + (DefaultBytes - 1) / Runtime.Intrinsic.SizeOf<T>() : minBufferSize));

        protected override void Dispose(bool disposing)
        {
        }
    }

    private sealed class Loan(T[] array) : IMemoryOwner<T>
    {
        public Memory<T> Memory => array ?? throw new ObjectDisposedException("ArrayMemoryPoolBuffer");

        public void Dispose()
        {
            if (Threading.Interlocked.Exchange(ref array, null) is { } returned)
            {
                ArrayPool<T>.Shared.Return(returned);
            }
        }
    }
}
