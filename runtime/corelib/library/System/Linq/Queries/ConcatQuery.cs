using System.Collections.Generic;

namespace System.Linq;

/// <summary>
/// One sequence after another. Loops build deep trees of these, so they are walked without recursion.
/// </summary>
internal sealed class ConcatQuery<T>(IEnumerable<T> first, IEnumerable<T> second) : Query<T>
{
    private readonly IEnumerable<T> first = first;
    private readonly IEnumerable<T> second = second;

    public override int KnownCount
    {
        get
        {
            long total = 0;
            foreach (IEnumerable<T> part in Parts())
            {
                int count = Source.KnownCount(part);
                total += count;
                if (count < 0 || total > int.MaxValue)
                {
                    return -1;
                }
            }

            return (int)total;
        }
    }

    public override TSink Push<TSink>(TSink sink)
    {
        IEnumerable<T>[] parts = Parts();
        for (int i = 0; i < parts.Length && !sink.IsDone; i++)
        {
            sink = Source.Push(parts[i], sink);
        }

        return sink;
    }

    public override IEnumerator<T> GetEnumerator()
    {
        foreach (IEnumerable<T> part in Parts())
        {
            foreach (T item in part)
            {
                yield return item;
            }
        }
    }

    private IEnumerable<T>[] Parts() =>
        first is ConcatQuery<T> || second is ConcatQuery<T> ? Leaves() : [first, second];

    private IEnumerable<T>[] Leaves()
    {
        var leaves = new List<IEnumerable<T>>();
        var pending = new Stack<IEnumerable<T>>();
        pending.Push(this);
        while (pending.TryPop(out IEnumerable<T> part))
        {
            if (part is ConcatQuery<T> pair)
            {
                pending.Push(pair.second);
                pending.Push(pair.first);
            }
            else
            {
                leaves.Add(part);
            }
        }

        return leaves.ToArray();
    }
}
