using System.Collections.Generic;

namespace System.Linq;

// Operators that find one item.
public static partial class Enumerable
{
    public static T ElementAt<T>(this IEnumerable<T> source, int index) => source is IList<T> list
        ? list[index]
        : TryGetAt(source, index, out T item) ? item : throw new ArgumentOutOfRangeException("index");

    public static T ElementAt<T>(this IEnumerable<T> source, Index index) => !index.IsFromEnd
        ? source.ElementAt(index.Value)
        : TryGetFromEnd(source, index.Value, out T item) ? item : throw new ArgumentOutOfRangeException("index");

    public static T ElementAtOrDefault<T>(this IEnumerable<T> source, int index) =>
        TryGetAt(source, index, out T item) ? item : default;

    public static T ElementAtOrDefault<T>(this IEnumerable<T> source, Index index) => !index.IsFromEnd
        ? source.ElementAtOrDefault(index.Value)
        : TryGetFromEnd(source, index.Value, out T item) ? item : default;

    internal static InvalidOperationException NoElements() => new("Sequence contains no elements");

    private static InvalidOperationException NoMatch() => new("Sequence contains no matching element");

    private static bool TryGetAt<T>(IEnumerable<T> source, int index, out T item)
    {
        int count = Source.IndexedCount(Throw.IfNull(source, "source"));
        if (count >= 0 || index < 0)
        {
            bool exists = index >= 0 && index < count;
            item = exists ? Source.ItemAt(source, index) : default;
            return exists;
        }

        PickSink<T> pick = Source.Push(Source.Limit(source, Math.Max(index, index + 1)), new PickSink<T>(index + 1L));
        item = pick.Item;
        return pick.IsDone;
    }

    private static bool TryGetFromEnd<T>(IEnumerable<T> source, int distance, out T item)
    {
        T[] tail = source.TakeLast(distance).ToArray();
        bool exists = distance > 0 && tail.Length == distance;
        item = exists ? tail[0] : default;
        return exists;
    }

    private static bool TryGetFirst<T>(IEnumerable<T> source, out T item) => TryGetAt(source, 0, out item);

    private static bool TryGetFirst<T>(IEnumerable<T> source, Func<T, bool> predicate, out T item) =>
        Unpack(Source.PushWhere(source, predicate, new PickSink<T>(1)), out item);

    private static bool TryGetLast<T>(IEnumerable<T> source, out T item)
    {
        int count = Source.IndexedCount(source);
        return count < 0
            ? Unpack(Source.Push(source, new PickSink<T>(-1)), out item)
            : TryGetAt(source, count - 1, out item);
    }

    private static bool TryGetLast<T>(IEnumerable<T> source, Func<T, bool> predicate, out T item)
    {
        if (source is not IList<T> list || predicate == null)
        {
            return Unpack(Source.PushWhere(source, predicate, new PickSink<T>(-1)), out item);
        }

        for (int i = list.Count - 1; i >= 0; i--)
        {
            if (predicate(item = list[i]))
            {
                return true;
            }
        }

        item = default;
        return false;
    }

    private static bool TryGetSingle<T>(IEnumerable<T> source, out T item)
    {
        PickSink<T> pick = Source.Push(source, new PickSink<T>(2));
        return pick.IsDone
            ? throw new InvalidOperationException("Sequence contains more than one element")
            : Unpack(pick, out item);
    }

    private static bool TryGetSingle<T>(IEnumerable<T> source, Func<T, bool> predicate, out T item)
    {
        PickSink<T> pick = Source.PushWhere(source, predicate, new PickSink<T>(2));
        return pick.IsDone
            ? throw new InvalidOperationException("Sequence contains more than one matching element")
            : Unpack(pick, out item);
    }

    private static bool Unpack<T>(PickSink<T> pick, out T item)
    {
        item = pick.Item;
        return pick.Count > 0;
    }
}
