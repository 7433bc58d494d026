using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

// The async members. Unless a subclass overrides them, they do their work before they return.
public abstract partial class Stream
{
    public Task FlushAsync() => FlushAsync(default);

    public virtual Task FlushAsync(CancellationToken cancellationToken) => Task.RunNow(Flush, cancellationToken);

    public Task<int> ReadAsync(byte[] buffer, int offset, int count) => ReadAsync(buffer, offset, count, default);

    public virtual Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        Task.RunNow(() => Read(buffer, offset, count), cancellationToken);

    public virtual async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        var array = new byte[buffer.Length];
        int count = await ReadAsync(array, 0, array.Length, cancellationToken).ConfigureAwait(false);
        array.AsSpan(0, count).CopyTo(buffer.Span);
        return count;
    }

    public async ValueTask<int> ReadAtLeastAsync(
        Memory<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true,
        CancellationToken cancellationToken = default)
    {
        int total = 0;
        for (int count = 1; total < minimumBytes && count > 0; total += count)
        {
            count = await ReadAsync(buffer[total..], cancellationToken).ConfigureAwait(false);
        }

        return total >= minimumBytes || !throwOnEndOfStream ? total : throw PastEnd();
    }

    public async ValueTask ReadExactlyAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
        await ReadAtLeastAsync(buffer, buffer.Length, true, cancellationToken).ConfigureAwait(false);

    public Task WriteAsync(byte[] buffer, int offset, int count) => WriteAsync(buffer, offset, count, default);

    public virtual Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        Task.RunNow(() => Write(buffer, offset, count), cancellationToken);

    public virtual ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(WriteAsync(buffer.ToArray(), 0, buffer.Length, cancellationToken));

    public Task CopyToAsync(Stream destination, CancellationToken cancellationToken = default) =>
        CopyToAsync(destination, CopyBufferSize, cancellationToken);

    public Task CopyToAsync(Stream destination, int bufferSize) => CopyToAsync(destination, bufferSize, default);

    public virtual async Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken)
    {
        ValidateCopyToArguments(destination, bufferSize);
        var buffer = new byte[bufferSize];
        for (int count; (count = await ReadAsync(buffer, 0, bufferSize, cancellationToken).ConfigureAwait(false)) > 0;)
        {
            await destination.WriteAsync(buffer, 0, count, cancellationToken).ConfigureAwait(false);
        }
    }

    public virtual IAsyncResult BeginRead(byte[] buffer, int offset, int count, AsyncCallback callback, object state) =>
        Finished(Read(buffer, offset, count), callback, state);

    public virtual int EndRead(IAsyncResult asyncResult) => ((Task<int>)asyncResult).Result;

    public virtual IAsyncResult BeginWrite(byte[] buffer, int offset, int count, AsyncCallback callback, object state)
    {
        Write(buffer, offset, count);
        return Finished(count, callback, state);
    }

    public virtual void EndWrite(IAsyncResult asyncResult) => ((Task)asyncResult).Wait();

    private static Task<int> Finished(int count, AsyncCallback callback, object state)
    {
        var source = new TaskCompletionSource<int>(state);
        source.SetResult(count);
        callback?.Invoke(source.Task);
        return source.Task;
    }
}
