using System.Collections;
using System.Collections.Generic;

namespace System.Linq;

/// <summary>
/// A sequence that an operator made. Besides being enumerated, it can push its items into a sink. Each operator wraps
/// the sink in a struct of its own and hands that to its source, so a chain compiles to one loop, with a profile that
/// no chain of another shape shares.
/// </summary>
internal abstract class Query<T> : IEnumerable<T>
{
    /// <summary>The length, if <see cref="ItemAt"/> can reach any item directly; else -1.</summary>
    public virtual int IndexedCount => -1;

    /// <summary>The length, if it is known without running the query; else -1.</summary>
    public virtual int KnownCount => IndexedCount;

    public virtual T ItemAt(int index) => throw new NotSupportedException();

    /// <summary>A sequence that starts with the same <paramref name="count"/> items, and may be cheaper.</summary>
    public virtual Query<T> Limit(int count) => this;

    /// <summary>Gives the sink each item until it is done, and returns it.</summary>
    public abstract TSink Push<TSink>(TSink sink) where TSink : struct, ISink<T>;

    public abstract IEnumerator<T> GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
