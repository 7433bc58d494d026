using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Runtime.CompilerServices;

namespace System.Collections.Frozen;

/// <summary>Makes frozen dictionaries.</summary>
public static class FrozenDictionary
{
    public static FrozenDictionary<TKey, TValue> Create<TKey, TValue>(
        params ReadOnlySpan<KeyValuePair<TKey, TValue>> source) => source.ToArray().ToFrozenDictionary();

    public static FrozenDictionary<TKey, TValue> ToFrozenDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> comparer = null)
    {
        var pairs = new Dictionary<TKey, TValue>(comparer);
        foreach (var (key, value) in Throw.IfNull(source, "source"))
        {
            pairs[key] = value;
        }

        return new(pairs);
    }

    public static FrozenDictionary<TKey, T> ToFrozenDictionary<T, TKey>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        new(source.ToDictionary(keySelector, comparer));

    public static FrozenDictionary<TKey, TElement> ToFrozenDictionary<T, TKey, TElement>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector,
        IEqualityComparer<TKey> comparer = null) => new(source.ToDictionary(keySelector, elementSelector, comparer));
}

/// <summary>A dictionary that never changes.</summary>
[CollectionBuilder(typeof(FrozenDictionary), "Create")]
public sealed partial class FrozenDictionary<TKey, TValue>
{
    private readonly Dictionary<TKey, TValue> pairs;

    internal FrozenDictionary(Dictionary<TKey, TValue> pairs) =>
        (this.pairs, Keys, Values) = (pairs, pairs.Keys.ToImmutableArray(), pairs.Values.ToImmutableArray());

    public static FrozenDictionary<TKey, TValue> Empty { get; } = new([]);

    public int Count => pairs.Count;

    public IEqualityComparer<TKey> Comparer => pairs.Comparer;

    public ImmutableArray<TKey> Keys { get; }

    public ImmutableArray<TValue> Values { get; }

    public bool TryGetValue(TKey key, out TValue value) => pairs.TryGetValue(key, out value);

    public Dictionary<TKey, TValue>.Enumerator GetEnumerator() => pairs.GetEnumerator();
}
