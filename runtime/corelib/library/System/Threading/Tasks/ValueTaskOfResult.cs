using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading.Tasks.Sources;

namespace System.Threading.Tasks;

/// <summary>A result that is often there already, and then needs no object.</summary>
[AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder<>))]
public readonly partial struct ValueTask<TResult>
{
    private readonly TResult result;

    public ValueTask(TResult result) => this.result = result;

    public TResult Result => source == null ? result : ResultOf(source, token);

    public Task<TResult> AsTask() => source == null ? Task.FromResult(result) : source as Task<TResult> ?? Adapt(this);

    public bool Equals(ValueTask<TResult> other) =>
        source == other.source && token == other.token && Equality.AreEqual(result, other.result);

    public override int GetHashCode() => source?.GetHashCode() ?? Equality.Hash(result);

    public override string ToString() => IsCompletedSuccessfully ? Result?.ToString() ?? "" : "";

    internal TResult EndAwait() => Result;

    private static TResult ResultOf(object source, short token) => source is Task<TResult> task
        ? task.EndAwait()
        : ((IValueTaskSource<TResult>)source).GetResult(token);

    private static async Task<TResult> Adapt(ValueTask<TResult> pending) => await pending.ConfigureAwait(false);
}
