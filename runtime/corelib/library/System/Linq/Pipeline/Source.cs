using System.Collections.Generic;
using System.Runtime;

namespace System.Linq;

/// <summary>Reads any sequence in the fastest way that its type allows.</summary>
internal static class Source
{
    // Each operator makes the sink larger, and its type deeper. A chain can be any length, so fusing stops here.
    private const int LargestFusedSink = 96;

    public static bool IsExactly<TClass>(object source) => Intrinsic.TypeIdOf(source) == Intrinsic.TypeId<TClass>();

    public static TSink Push<T, TSink>(IEnumerable<T> source, TSink sink) where TSink : struct, ISink<T>
    {
        if (IsExactly<T[]>(Throw.IfNull(source, "source")))
        {
            return PushSpan(new ReadOnlySpan<T>(Intrinsic.As<T[]>(source)), sink);
        }

        if (IsExactly<List<T>>(source))
        {
            return PushList(Intrinsic.As<List<T>>(source), sink);
        }

        if (typeof(T) == typeof(char) && source is string text)
        {
            ref T first = ref Intrinsic.AsRef<char, T>(ref Intrinsic.StringData(text));
            return PushSpan(new ReadOnlySpan<T>(ref first, text.Length), sink);
        }

        return Intrinsic.SizeOf<TSink>() <= LargestFusedSink && source is Query<T> query
            ? query.Push(sink)
            : Pull(source, sink);
    }

    public static TSink PushWhere<T, TSink>(IEnumerable<T> source, Func<T, bool> predicate, TSink sink)
        where TSink : struct, ISink<T> =>
        Push(source, new StageSink<T, T, WhereStage<T>, TSink>(new(predicate), sink)).Next;

    public static TSink PushSelected<T, TResult, TSink>(IEnumerable<T> source, Func<T, TResult> selector, TSink sink)
        where TSink : struct, ISink<TResult> =>
        Push(source, new StageSink<T, TResult, SelectStage<T, TResult>, TSink>(new(selector), sink)).Next;

    public static TSink PushSpan<T, TSink>(ReadOnlySpan<T> items, TSink sink) where TSink : struct, ISink<T>
    {
        for (int i = 0; i < items.Length; i++)
        {
            sink.Accept(items[i]);
            if (sink.IsDone)
            {
                break;
            }
        }

        return sink;
    }

    public static TSink PushList<T, TSink>(List<T> items, TSink sink) where TSink : struct, ISink<T>
    {
        for (List<T>.Enumerator each = items.GetEnumerator(); each.MoveNext();)
        {
            sink.Accept(each.Current);
            if (sink.IsDone)
            {
                break;
            }
        }

        return sink;
    }

    public static TSink Pull<T, TSink>(IEnumerable<T> source, TSink sink) where TSink : struct, ISink<T>
    {
        foreach (T item in source)
        {
            sink.Accept(item);
            if (sink.IsDone)
            {
                break;
            }
        }

        return sink;
    }

    /// <summary>The length, if <see cref="ItemAt"/> can reach any item directly; else -1.</summary>
    public static int IndexedCount<T>(IEnumerable<T> source) =>
        source is Query<T> query ? query.IndexedCount : source is IList<T> list ? list.Count : -1;

    /// <summary>The length, if it is known without enumerating; else -1.</summary>
    public static int KnownCount<T>(IEnumerable<T> source) =>
        source is Query<T> query ? query.KnownCount : source is ICollection<T> collection ? collection.Count : -1;

    /// <summary>The items of an array, a slice of one, or a list.</summary>
    public static bool TryGetSpan<T>(IEnumerable<T> source, out ReadOnlySpan<T> items)
    {
        if (IsExactly<T[]>(Throw.IfNull(source, "source")))
        {
            items = Intrinsic.As<T[]>(source);
            return true;
        }

        if (IsExactly<List<T>>(source))
        {
            items = Intrinsic.As<List<T>>(source).AsSpan();
            return true;
        }

        items = source is ArraySlice<T> slice ? new ReadOnlySpan<T>(slice.Items, slice.Start, slice.Length) : default;
        return source is ArraySlice<T>;
    }

    public static T ItemAt<T>(IEnumerable<T> source, int index) =>
        source is Query<T> query ? query.ItemAt(index) : ((IList<T>)source)[index];

    public static IEnumerable<T> Limit<T>(IEnumerable<T> source, int count) =>
        source is Query<T> query ? query.Limit(count) : source;

    public static BufferSink<T> Buffer<T>(IEnumerable<T> source)
    {
        if (source is not ICollection<T> collection)
        {
            return Push(source, new BufferSink<T>(KnownCount(source)));
        }

        var buffer = new BufferSink<T>(collection.Count);
        collection.CopyTo(buffer.Items, 0);
        buffer.Count = buffer.Items.Length;
        return buffer;
    }
}
