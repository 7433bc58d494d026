using System.Collections.Generic;
using System.Threading;

namespace System.Runtime.CompilerServices;

/// <summary>An async sequence, with a token for it, and whether its awaits come back to their context.</summary>
public readonly struct ConfiguredCancelableAsyncEnumerable<T>
{
    private readonly IAsyncEnumerable<T> source;
    private readonly bool returnsHome;
    private readonly CancellationToken token;

    internal ConfiguredCancelableAsyncEnumerable(
        IAsyncEnumerable<T> source, bool returnsHome, CancellationToken token) =>
        (this.source, this.returnsHome, this.token) = (source, returnsHome, token);

    public ConfiguredCancelableAsyncEnumerable<T> ConfigureAwait(bool continueOnCapturedContext) =>
        new(source, continueOnCapturedContext, token);

    public ConfiguredCancelableAsyncEnumerable<T> WithCancellation(CancellationToken cancellationToken) =>
        new(source, returnsHome, cancellationToken);

    public Enumerator GetAsyncEnumerator() => new(source.GetAsyncEnumerator(token), returnsHome);

    public readonly struct Enumerator
    {
        private readonly IAsyncEnumerator<T> items;
        private readonly bool returnsHome;

        internal Enumerator(IAsyncEnumerator<T> items, bool returnsHome) =>
            (this.items, this.returnsHome) = (items, returnsHome);

        public T Current => items.Current;

        public ConfiguredValueTaskAwaitable<bool> MoveNextAsync() => items.MoveNextAsync().ConfigureAwait(returnsHome);

        public ConfiguredValueTaskAwaitable DisposeAsync() => items.DisposeAsync().ConfigureAwait(returnsHome);
    }
}
