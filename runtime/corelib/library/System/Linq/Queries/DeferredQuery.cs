using System.Collections.Generic;

namespace System.Linq;

/// <summary>A query that must read all of its source before it has a first item.</summary>
internal abstract class DeferredQuery<T> : Query<T>
{
    public override TSink Push<TSink>(TSink sink) => Source.PushSpan(new ReadOnlySpan<T>(Compute()), sink);

    public override IEnumerator<T> GetEnumerator()
    {
        foreach (T item in Compute())
        {
            yield return item;
        }
    }

    /// <summary>The items, in an array that nothing else holds.</summary>
    public abstract T[] Compute();
}
