using System.Collections.Generic;

namespace System.Linq;

/// <summary>A projection. It keeps its source's positions, so an item that is skipped is never computed.</summary>
internal sealed class SelectQuery<TIn, TOut>(IEnumerable<TIn> items, SelectStage<TIn, TOut> selection)
    : StagedQuery<TIn, TOut, SelectStage<TIn, TOut>>(items, selection)
{
    public override int IndexedCount => Source.IndexedCount(source);

    public override int KnownCount => Source.KnownCount(source);

    public override TOut ItemAt(int index)
    {
        stage.Apply<Nothing>(Source.ItemAt(source, index), out TOut result);
        return result;
    }

    public override Query<TOut> Limit(int count) => new SelectQuery<TIn, TOut>(Source.Limit(source, count), stage);
}
