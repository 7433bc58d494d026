using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

// The async members, which do their work before they return.
public abstract partial class TextWriter : IAsyncDisposable
{
    public virtual Task FlushAsync() => Task.RunNow(Flush);

    public virtual Task FlushAsync(CancellationToken cancellationToken) => Task.RunNow(Flush, cancellationToken);

    public virtual ValueTask DisposeAsync() => new(Task.RunNow(Dispose));

    public virtual Task WriteAsync(char value) => Task.RunNow(() => Write(value));

    public virtual Task WriteAsync(string value) => Task.RunNow(() => Write(value));

    public virtual Task WriteAsync(char[] buffer, int index, int count) =>
        Task.RunNow(() => Write(buffer, index, count));

    public virtual Task WriteAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => Write(buffer.Span), cancellationToken);

    public virtual Task WriteLineAsync() => Task.RunNow(WriteLine);

    public virtual Task WriteLineAsync(char value) => Task.RunNow(() => WriteLine(value));

    public virtual Task WriteLineAsync(string value) => Task.RunNow(() => WriteLine(value));

    public virtual Task WriteLineAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => WriteLine(buffer.Span), cancellationToken);

    public Task WriteAsync(char[] buffer) => WriteAsync(new string(buffer));

    public Task WriteLineAsync(char[] buffer) => WriteLineAsync(new string(buffer));

    public virtual Task WriteLineAsync(char[] buffer, int index, int count) =>
        WriteLineAsync(new string(buffer, index, count));

    public virtual Task WriteAsync(Text.StringBuilder value, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => Write(value), cancellationToken);

    public virtual Task WriteLineAsync(Text.StringBuilder value, CancellationToken cancellationToken = default) =>
        Task.RunNow(() => WriteLine(value), cancellationToken);
}
