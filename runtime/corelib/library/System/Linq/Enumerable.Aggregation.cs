using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

// Operators that count, test or fold a sequence.
public static partial class Enumerable
{
    public static int Count<T>(this IEnumerable<T> source) => source switch
    {
        ICollection<T> collection => collection.Count,
        ICollection collection => collection.Count,
        _ => checked((int)source.LongCount()),
    };

    public static int Count<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
        checked((int)source.LongCount(predicate));

    public static long LongCount<T>(this IEnumerable<T> source) => Source.Push(source, default(CountSink<T>)).Count;

    public static long LongCount<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
        Source.PushWhere(source, predicate, default(CountSink<T>)).Count;

    public static bool TryGetNonEnumeratedCount<T>(this IEnumerable<T> source, out int count)
    {
        int known = source is ICollection untyped ? untyped.Count : Source.KnownCount(Throw.IfNull(source, "source"));
        count = Math.Max(known, 0);
        return known >= 0;
    }

    public static bool Any<T>(this IEnumerable<T> source) =>
        source.TryGetNonEnumeratedCount(out int count) ? count > 0 : TryGetFirst(source, out _);

    public static bool Any<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
        Source.Push(source, new SearchSink<T>(predicate, true)).IsDone;

    public static bool All<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
        !Source.Push(source, new SearchSink<T>(predicate, false)).IsDone;

    public static bool Contains<T>(this IEnumerable<T> source, T value) =>
        source is ICollection<T> collection ? collection.Contains(value) : source.Contains(value, null);

    public static bool Contains<T>(this IEnumerable<T> source, T value, IEqualityComparer<T> comparer) =>
        source.Any(item => AreEqual(item, value, comparer));

    public static T Aggregate<T>(this IEnumerable<T> source, Func<T, T, T> func)
    {
        ReduceSink<T> result = Source.Push(source, new ReduceSink<T>(func));
        return result.HasItem ? result.Total : throw NoElements();
    }

    public static TAccumulate Aggregate<T, TAccumulate>(
        this IEnumerable<T> source, TAccumulate seed, Func<TAccumulate, T, TAccumulate> func) =>
        Source.Push(source, new FoldSink<T, TAccumulate>(seed, func)).Total;

    public static TResult Aggregate<T, TAccumulate, TResult>(
        this IEnumerable<T> source, TAccumulate seed, Func<TAccumulate, T, TAccumulate> func,
        Func<TAccumulate, TResult> resultSelector) =>
        Throw.IfNull(resultSelector, "resultSelector")(source.Aggregate(seed, func));

    /// <summary>Adds up a long array or list of <c>int</c> in a loop with no check, which the JIT vectorises.</summary>
    private static bool TrySumAtOnce<T>(IEnumerable<T> source, out long total, out int count)
    {
        const int Fewest = 32;
        (total, count) = (0, 0);
        if (typeof(T) != typeof(int) || !Source.TryGetSpan(source, out ReadOnlySpan<T> span) || span.Length < Fewest)
        {
            return false;
        }

        ReadOnlySpan<int> items = MemoryExtensions.Reinterpret<T, int>(span);
        long sum = 0;
        for (int i = 0; i < items.Length; i++)
        {
            sum += items[i];
        }

        (total, count) = (sum, items.Length);
        return true;
    }
}
