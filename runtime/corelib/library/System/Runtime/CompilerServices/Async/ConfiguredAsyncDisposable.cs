namespace System.Runtime.CompilerServices;

/// <summary>Something to dispose, and whether the await of that comes back to its context.</summary>
public readonly struct ConfiguredAsyncDisposable
{
    private readonly IAsyncDisposable source;
    private readonly bool returnsHome;

    internal ConfiguredAsyncDisposable(IAsyncDisposable source, bool returnsHome) =>
        (this.source, this.returnsHome) = (source, returnsHome);

    public ConfiguredValueTaskAwaitable DisposeAsync() => source.DisposeAsync().ConfigureAwait(returnsHome);
}
