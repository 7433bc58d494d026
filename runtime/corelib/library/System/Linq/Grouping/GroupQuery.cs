using System.Collections.Generic;

namespace System.Linq;

/// <summary>The groups of a source, made anew for each enumeration.</summary>
internal sealed class GroupQuery<T, TKey, TElement, TElements>(
    IEnumerable<T> source, Func<T, TKey> keySelector, TElements elements, IEqualityComparer<TKey> comparer)
    : DeferredQuery<IGrouping<TKey, TElement>>
    where TElements : struct, IStage<T, TElement>
{
    private readonly IEnumerable<T> source = Throw.IfNull(source, "source");
    private readonly Func<T, TKey> keySelector = Throw.IfNull(keySelector, "keySelector");

    public override IGrouping<TKey, TElement>[] Compute() =>
        Lookup<TKey, TElement>.Build(source, keySelector, elements, comparer).Groups();
}
