using System.Collections.ObjectModel;

namespace System.Collections.Generic;

/// <summary>Conveniences for any dictionary or list.</summary>
public static partial class CollectionExtensions
{
    public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key) =>
        dictionary.GetValueOrDefault(key, default);

    public static TValue GetValueOrDefault<TKey, TValue>(
        this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key, TValue defaultValue) =>
        Throw.IfNull(dictionary, "dictionary").TryGetValue(key, out TValue value) ? value : defaultValue;

    public static bool TryAdd<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, TValue value)
    {
        bool isNew = !Throw.IfNull(dictionary, "dictionary").ContainsKey(key);
        if (isNew)
        {
            dictionary.Add(key, value);
        }

        return isNew;
    }

    public static bool Remove<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, out TValue value) =>
        Throw.IfNull(dictionary, "dictionary").TryGetValue(key, out value) && dictionary.Remove(key);

    public static ReadOnlyCollection<T> AsReadOnly<T>(this IList<T> list) => new ReadOnlyCollection<T>(list);

    public static ReadOnlyDictionary<TKey, TValue> AsReadOnly<TKey, TValue>(
        this IDictionary<TKey, TValue> dictionary) =>
        new(dictionary);

    public static ReadOnlySet<T> AsReadOnly<T>(this ISet<T> set) => new(set);

    public static void AddRange<T>(this List<T> list, params ReadOnlySpan<T> source) =>
        list.InsertRange(list.Count, source);

    public static void InsertRange<T>(this List<T> list, int index, params ReadOnlySpan<T> source) =>
        (source.Overlaps(list.AsSpan()) ? source.ToArray() : source).CopyTo(list.OpenGap(index, source.Length));

    public static void CopyTo<T>(this List<T> list, Span<T> destination) => list.AsSpan().CopyTo(destination);

    /// <summary>The body of a collection's <c>CopyTo</c>.</summary>
    internal static void CopyAll<T, TEnumerator>(TEnumerator items, int count, T[] array, int index)
        where TEnumerator : IEnumerator<T>
    {
        Throw.IfNotPosition(index, Throw.IfNull(array, "array").Length, "arrayIndex");
        Throw.IfNotRange(index, count, array.Length);
        while (count-- > 0 && items.MoveNext())
        {
            array[index++] = items.Current;
        }
    }
}
