using System.Threading;
using System.Threading.Tasks;

namespace System.IO;

// The async members, which do their work before they return.
public abstract partial class TextReader
{
    public virtual Task<string> ReadLineAsync() => Task.RunNow(ReadLine);

    public virtual ValueTask<string> ReadLineAsync(CancellationToken cancellationToken) =>
        new(Task.RunNow(ReadLine, cancellationToken));

    public virtual Task<string> ReadToEndAsync() => Task.RunNow(ReadToEnd);

    public virtual Task<string> ReadToEndAsync(CancellationToken cancellationToken) =>
        Task.RunNow(ReadToEnd, cancellationToken);

    public virtual Task<int> ReadAsync(char[] buffer, int index, int count) =>
        Task.RunNow(() => Read(buffer, index, count));

    public virtual ValueTask<int> ReadAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        new(Task.RunNow(() => Read(buffer.Span), cancellationToken));

    public virtual Task<int> ReadBlockAsync(char[] buffer, int index, int count) =>
        Task.RunNow(() => ReadBlock(buffer, index, count));

    public virtual ValueTask<int> ReadBlockAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        new(Task.RunNow(() => ReadBlock(buffer.Span), cancellationToken));
}
