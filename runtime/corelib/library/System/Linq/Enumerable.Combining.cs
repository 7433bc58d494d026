using System.Collections.Generic;

namespace System.Linq;

// Operators that join sequences end to end or side by side, or rearrange one.
public static partial class Enumerable
{
    public static IEnumerable<T> Concat<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
        new ConcatQuery<T>(Throw.IfNull(first, "first"), Throw.IfNull(second, "second"));

    public static IEnumerable<T> Append<T>(this IEnumerable<T> source, T element) =>
        new ConcatQuery<T>(Throw.IfNull(source, "source"), new[] { element });

    public static IEnumerable<T> Prepend<T>(this IEnumerable<T> source, T element) =>
        new ConcatQuery<T>(new[] { element }, Throw.IfNull(source, "source"));

    public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source) => source.DefaultIfEmpty(default);

    public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source, T defaultValue) =>
        OrElse(Throw.IfNull(source, "source"), defaultValue);

    public static IEnumerable<T> Reverse<T>(this IEnumerable<T> source) =>
        new RearrangedQuery<T>(Throw.IfNull(source, "source"), static items => Array.Reverse(items));

    // Without this, an array would convert to a span and be reversed in place.
    public static IEnumerable<T> Reverse<T>(this T[] source) => Reverse((IEnumerable<T>)source);

    public static IEnumerable<T> Shuffle<T>(this IEnumerable<T> source) =>
        new RearrangedQuery<T>(Throw.IfNull(source, "source"), static items => Random.Shared.Shuffle(items));

    public static IEnumerable<TResult> Zip<TFirst, TSecond, TResult>(
        this IEnumerable<TFirst> first, IEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> resultSelector) =>
        new ZipQuery<TFirst, TSecond, TResult>(
            Throw.IfNull(first, "first"), Throw.IfNull(second, "second"),
            Throw.IfNull(resultSelector, "resultSelector"));

    public static IEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(
        this IEnumerable<TFirst> first, IEnumerable<TSecond> second) =>
        first.Zip(second, static (left, right) => (left, right));

    public static IEnumerable<(TFirst First, TSecond Second, TThird Third)> Zip<TFirst, TSecond, TThird>(
        this IEnumerable<TFirst> first, IEnumerable<TSecond> second, IEnumerable<TThird> third) =>
        first.Zip(second).Zip(Throw.IfNull(third, "third"), static (pair, last) => (pair.First, pair.Second, last));

    public static bool SequenceEqual<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
        first.SequenceEqual(second, null);

    public static bool SequenceEqual<T>(this IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer)
    {
        Throw.IfNull(first, "first");
        Throw.IfNull(second, "second");
        if (comparer == null && Source.TryGetSpan(first, out var these) && Source.TryGetSpan(second, out var those))
        {
            return these.SequenceEqual(those);
        }

        if (first is ICollection<T> one && second is ICollection<T> other && one.Count != other.Count)
        {
            return false;
        }

        using IEnumerator<T> left = first.GetEnumerator(), right = second.GetEnumerator();
        while (left.MoveNext())
        {
            if (!right.MoveNext() || !AreEqual(left.Current, right.Current, comparer))
            {
                return false;
            }
        }

        return !right.MoveNext();
    }

    private static bool AreEqual<T>(T left, T right, IEqualityComparer<T> comparer) =>
        comparer == null ? Equality.AreEqual(left, right) : comparer.Equals(left, right);

    private static IEnumerable<T> OrElse<T>(IEnumerable<T> source, T fallback)
    {
        bool isEmpty = true;
        foreach (T item in source)
        {
            isEmpty = false;
            yield return item;
        }

        if (isEmpty)
        {
            yield return fallback;
        }
    }
}
