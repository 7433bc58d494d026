using System.Runtime.CompilerServices;
using System.Threading.Tasks.Sources;

namespace System.Threading.Tasks;

/// <summary>An operation that has often completed already, and then needs no object.</summary>
[AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder))]
public readonly partial struct ValueTask
{
    public static ValueTask CompletedTask => default;

    public static ValueTask<TResult> FromResult<TResult>(TResult result) => new(result);

    public static ValueTask FromException(Exception exception) => new(Task.FromException(exception));

    public static ValueTask<TResult> FromException<TResult>(Exception exception) =>
        new(Task.FromException<TResult>(exception));

    public static ValueTask FromCanceled(CancellationToken cancellationToken) =>
        new(Task.FromCanceled(cancellationToken));

    public static ValueTask<TResult> FromCanceled<TResult>(CancellationToken cancellationToken) =>
        new(Task.FromCanceled<TResult>(cancellationToken));

    public Task AsTask() => source == null ? Task.CompletedTask : source as Task ?? Adapt(this);

    public bool Equals(ValueTask other) => source == other.source && token == other.token;

    public override int GetHashCode() => source?.GetHashCode() ?? 0;

    internal void EndAwait()
    {
        if (source is Task task)
        {
            task.EndAwait();
        }
        else
        {
            ((IValueTaskSource)source)?.GetResult(token);
        }
    }

    private static async Task Adapt(ValueTask pending) => await pending.ConfigureAwait(false);
}
