using System.Collections.Generic;

namespace System.Linq;

/// <summary>The items of a source from one position up to another; with a negative end, up to its last.</summary>
internal sealed class SliceQuery<T>(IEnumerable<T> source, long start, long end) : Query<T>
{
    public override int IndexedCount => Clip(Source.IndexedCount(source));

    public override int KnownCount => Clip(Source.KnownCount(source));

    public override T ItemAt(int index) => Source.ItemAt(source, (int)(start + index));

    /// <summary>A slice of this one, made on the same source so that repeated skipping does not nest.</summary>
    public IEnumerable<T> Slice(long from, long to)
    {
        long newEnd = to < 0 ? end : end < 0 ? start + to : Math.Min(end, start + to);
        return newEnd >= 0 && start + from >= newEnd ? [] : new SliceQuery<T>(source, start + from, newEnd);
    }

    public override TSink Push<TSink>(TSink sink)
    {
        int count = IndexedCount;
        if (count < 0)
        {
            return Source.Push(Limited(), new StageSink<T, T, SliceStage<T>, TSink>(new(start, end), sink)).Next;
        }

        for (int i = 0; i < count && !sink.IsDone; i++)
        {
            sink.Accept(ItemAt(i));
        }

        return sink;
    }

    public override IEnumerator<T> GetEnumerator() => IndexedCount < 0
        ? new StagedQuery<T, T, SliceStage<T>>(Limited(), new(start, end)).GetEnumerator()
        : EnumerateByIndex();

    // A list may change length meanwhile.
    private IEnumerator<T> EnumerateByIndex()
    {
        for (int i = 0; i < IndexedCount; i++)
        {
            yield return ItemAt(i);
        }
    }

    private IEnumerable<T> Limited() => end is >= 0 and <= int.MaxValue ? Source.Limit(source, (int)end) : source;

    private int Clip(int count) =>
        count < 0 ? -1 : (int)Math.Max((end < 0 ? count : Math.Min(count, end)) - start, 0);
}
