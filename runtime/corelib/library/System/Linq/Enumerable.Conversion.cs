using System.Collections.Generic;

namespace System.Linq;

// Operators that store a sequence in a collection.
public static partial class Enumerable
{
    public static T[] ToArray<T>(this IEnumerable<T> source) =>
        source is DeferredQuery<T> deferred ? deferred.Compute() : Source.Buffer(source).ToArray();

    public static List<T> ToList<T>(this IEnumerable<T> source)
    {
        BufferSink<T> buffer = Source.Buffer(source);
        return new List<T>(buffer.Items, buffer.Count);
    }

    public static HashSet<T> ToHashSet<T>(this IEnumerable<T> source) => source.ToHashSet(null);

    public static HashSet<T> ToHashSet<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer) =>
        new(Throw.IfNull(source, "source"), comparer);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> comparer = null) =>
        source.ToDictionary(static pair => pair.Key, static pair => pair.Value, comparer);

    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
        this IEnumerable<(TKey Key, TValue Value)> source, IEqualityComparer<TKey> comparer = null) =>
        source.ToDictionary(static pair => pair.Key, static pair => pair.Value, comparer);

    public static Dictionary<TKey, T> ToDictionary<T, TKey>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
        Fill<T, TKey, T, IdentityStage<T>>(source, keySelector, default, comparer);

    public static Dictionary<TKey, TElement> ToDictionary<T, TKey, TElement>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector,
        IEqualityComparer<TKey> comparer = null) =>
        Fill<T, TKey, TElement, SelectStage<T, TElement>>(
            source, keySelector, new(Throw.IfNull(elementSelector, "elementSelector")), comparer);

    private static Dictionary<TKey, TValue> Fill<T, TKey, TValue, TValues>(
        IEnumerable<T> source, Func<T, TKey> keySelector, TValues values, IEqualityComparer<TKey> comparer)
        where TValues : struct, IStage<T, TValue>
    {
        var dictionary = new Dictionary<TKey, TValue>(Math.Max(Source.KnownCount(source), 0), comparer);
        Source.Push(source, new DictionarySink<T, TKey, TValue, TValues>(dictionary, keySelector, values));
        return dictionary;
    }
}
