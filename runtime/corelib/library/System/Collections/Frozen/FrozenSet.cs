using System.Collections.Generic;
using System.Collections.Immutable;
using System.Runtime.CompilerServices;

namespace System.Collections.Frozen;

/// <summary>Makes frozen sets.</summary>
public static class FrozenSet
{
    public static FrozenSet<T> Create<T>(params ReadOnlySpan<T> source) => source.ToArray().ToFrozenSet();

    public static FrozenSet<T> Create<T>(IEqualityComparer<T> equalityComparer, params ReadOnlySpan<T> source) =>
        source.ToArray().ToFrozenSet(equalityComparer);

    public static FrozenSet<T> ToFrozenSet<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer = null) =>
        new(new HashSet<T>(Throw.IfNull(source, "source"), comparer));
}

/// <summary>A set that never changes.</summary>
[CollectionBuilder(typeof(FrozenSet), "Create")]
public sealed partial class FrozenSet<T>
{
    private readonly HashSet<T> set;

    internal FrozenSet(HashSet<T> set) => (this.set, Items) = (set, set.ToImmutableArray());

    public static FrozenSet<T> Empty { get; } = new([]);

    public int Count => set.Count;

    public IEqualityComparer<T> Comparer => set.Comparer;

    public ImmutableArray<T> Items { get; }

    public bool Contains(T item) => set.Contains(item);

    public bool TryGetValue(T equalValue, out T actualValue) => set.TryGetValue(equalValue, out actualValue);

    public HashSet<T>.Enumerator GetEnumerator() => set.GetEnumerator();

    private HashSet<T> AsSet() => set;
}
