using System.Collections.Generic;

namespace System.Linq;

/// <summary>The items of the sequences that a selector gives.</summary>
internal sealed class FlattenQuery<TIn, TOut>(IEnumerable<TIn> source, Func<TIn, IEnumerable<TOut>> selector)
    : Query<TOut>
{
    public override TSink Push<TSink>(TSink sink) => Source.Push(source, new Flattener<TSink>(selector, sink)).Next;

    public override IEnumerator<TOut> GetEnumerator()
    {
        foreach (TIn outer in source)
        {
            foreach (TOut item in selector(outer))
            {
                yield return item;
            }
        }
    }

    private struct Flattener<TSink>(Func<TIn, IEnumerable<TOut>> selector, TSink next) : ISink<TIn>
        where TSink : struct, ISink<TOut>
    {
        public TSink Next = next;

        public bool IsDone => Next.IsDone;

        public void Accept(TIn item) => Next = Source.Push(selector(item) ?? throw new NullReferenceException(), Next);
    }
}
