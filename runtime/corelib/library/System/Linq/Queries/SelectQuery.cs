using System.Collections.Generic;

namespace System.Linq;

/// <summary>A projection. It keeps its source's positions, so an item that is skipped is never computed.</summary>
internal sealed class SelectQuery<TIn, TOut>(IEnumerable<TIn> items, SelectStage<TIn, TOut> selection)
    : StagedQuery<TIn, TOut, SelectStage<TIn, TOut>>(items, selection)
{
    public override int IndexedCount => Source.IndexedCount(Input);

    public override int KnownCount => Source.KnownCount(Input);

    public override TOut ItemAt(int index)
    {
        Stage.Apply<Nothing>(Source.ItemAt(Input, index), out TOut result);
        return result;
    }

    public override Query<TOut> Limit(int count) => new SelectQuery<TIn, TOut>(Source.Limit(Input, count), Stage);
}
