using System.Collections.Generic;

namespace System.Linq;

/// <summary>The items of a source, after an action has moved them about.</summary>
internal sealed class RearrangedQuery<T>(IEnumerable<T> source, Action<T[]> rearrange) : DeferredQuery<T>
{
    public override int KnownCount => Source.KnownCount(source);

    public override T[] Compute()
    {
        T[] items = source.ToArray();
        rearrange(items);
        return items;
    }
}
