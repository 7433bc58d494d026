using System.Collections.Generic;

namespace System.Linq;

// Operators that choose items by their positions.
public static partial class Enumerable
{
    public static IEnumerable<T> Skip<T>(this IEnumerable<T> source, int count) =>
        Slice(Throw.IfNull(source, "source"), Math.Max(count, 0), -1);

    public static IEnumerable<T> Take<T>(this IEnumerable<T> source, int count)
    {
        Throw.IfNull(source, "source");
        return count > 0 ? Slice(source, 0, count) : Empty<T>();
    }

    public static IEnumerable<T> Take<T>(this IEnumerable<T> source, Range range)
    {
        var (start, end) = (range.Start, range.End);
        if (start.IsFromEnd)
        {
            return TakeFromEnd(Throw.IfNull(source, "source"), start.Value, end);
        }

        IEnumerable<T> rest = source.Skip(start.Value);
        return end.IsFromEnd ? rest.SkipLast(end.Value) : rest.Take(end.Value - start.Value);
    }

    public static IEnumerable<T> TakeLast<T>(this IEnumerable<T> source, int count) =>
        count > 0 ? source.Take(^count..) : source.Take(0);

    public static IEnumerable<T> SkipLast<T>(this IEnumerable<T> source, int count) =>
        count > 0 ? Lag(Throw.IfNull(source, "source"), count) : source.Skip(0);

    public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
        new StagedQuery<T, T, TakeWhileStage<T, WhereStage<T>>>(source, new(new(predicate)));

    public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) =>
        new StagedQuery<T, T, TakeWhileStage<T, IndexedWhereStage<T>>>(source, new(new(predicate)));

    public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate) =>
        new StagedQuery<T, T, SkipWhileStage<T, WhereStage<T>>>(source, new(new(predicate)));

    public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) =>
        new StagedQuery<T, T, SkipWhileStage<T, IndexedWhereStage<T>>>(source, new(new(predicate)));

    public static IEnumerable<T[]> Chunk<T>(this IEnumerable<T> source, int size)
    {
        Throw.IfNull(source, "source");
        return size < 1 ? throw new ArgumentOutOfRangeException("size") : Chunks(source, size);
    }

    private static IEnumerable<T> Slice<T>(IEnumerable<T> source, int start, int end)
    {
        if (source is SliceQuery<T> slice)
        {
            return slice.Slice(start, end);
        }

        if (source is ArraySlice<T> run)
        {
            return SliceArray(run.Items, run.Start, run.Length, start, end);
        }

        return source is T[] array
            ? SliceArray(array, 0, array.Length, start, end)
            : new SliceQuery<T>(source, start, end);
    }

    private static ArraySlice<T> SliceArray<T>(T[] array, int offset, int length, int start, int end)
    {
        end = end < 0 ? length : Math.Min(end, length);
        start = Math.Min(start, end);
        return new ArraySlice<T>(array, offset + start, end - start);
    }

    private static IEnumerable<T> TakeFromEnd<T>(IEnumerable<T> source, int distance, Index end)
    {
        int count = Source.IndexedCount(source);
        if (count >= 0)
        {
            for (int i = Math.Max(count - distance, 0); i < Math.Min(end.GetOffset(count), count); i++)
            {
                yield return Source.ItemAt(source, i);
            }

            yield break;
        }

        var tail = new Queue<T>();
        count = 0;
        foreach (T item in source)
        {
            count = checked(count + 1);
            tail.Enqueue(item);
            if (tail.Count > distance)
            {
                tail.Dequeue();
            }
        }

        for (int i = count - tail.Count; i < Math.Min(end.GetOffset(count), count); i++)
        {
            yield return tail.Dequeue();
        }
    }

    /// <summary>Yields each item once <paramref name="count"/> more have come.</summary>
    private static IEnumerable<T> Lag<T>(IEnumerable<T> source, int count)
    {
        var held = new Queue<T>();
        foreach (T item in source)
        {
            held.Enqueue(item);
            if (held.Count > count)
            {
                yield return held.Dequeue();
            }
        }
    }

    private static IEnumerable<T[]> Chunks<T>(IEnumerable<T> source, int size)
    {
        // The size may be far more than there are items, until a full chunk shows otherwise.
        var chunk = new BufferSink<T>(Math.Min(size, 16));
        foreach (T item in source)
        {
            chunk.Accept(item);
            if (chunk.Count == size)
            {
                yield return chunk.ToArray();
                chunk = new BufferSink<T>(size);
            }
        }

        if (chunk.Count > 0)
        {
            yield return chunk.ToArray();
        }
    }
}
