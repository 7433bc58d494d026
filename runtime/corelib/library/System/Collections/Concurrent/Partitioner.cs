using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Concurrent;

/// <summary>Work for a parallel loop or query, which shares it out itself.</summary>
public class Partitioner<TSource> : IEnumerable<TSource>
{
    private readonly IEnumerable<TSource> items;

    internal Partitioner(IEnumerable<TSource> items) => this.items = Throw.IfNull(items, "source");

    public IEnumerable<TSource> GetDynamicPartitions() => items;

    IEnumerator<TSource> IEnumerable<TSource>.GetEnumerator() => items.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => items.GetEnumerator();
}

/// <summary>Work whose items know their positions.</summary>
public sealed class OrderablePartitioner<TSource> : Partitioner<TSource>
{
    internal OrderablePartitioner(IEnumerable<TSource> items) : base(items)
    {
    }
}

/// <summary>Makes work of a sequence, or of a range cut into parts.</summary>
public static class Partitioner
{
    private const int PartsPerProcessor = 3;

    public static OrderablePartitioner<TSource> Create<TSource>(IEnumerable<TSource> source) => new(source);

    public static OrderablePartitioner<TSource> Create<TSource>(IList<TSource> list, bool loadBalance) => new(list);

    public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive) =>
        Create(fromInclusive, toExclusive, (int)UsualSize((long)toExclusive - fromInclusive));

    public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive) =>
        Create(fromInclusive, toExclusive, UsualSize(toExclusive - fromInclusive));

    public static OrderablePartitioner<Tuple<int, int>> Create(int fromInclusive, int toExclusive, int rangeSize) =>
        new(Create((long)fromInclusive, toExclusive, rangeSize)
            .Select(part => Tuple.Create((int)part.Item1, (int)part.Item2)));

    public static OrderablePartitioner<Tuple<long, long>> Create(long fromInclusive, long toExclusive, long rangeSize)
    {
        ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(toExclusive, fromInclusive, "toExclusive");
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(rangeSize, "rangeSize");
        return new(Parts());

        IEnumerable<Tuple<long, long>> Parts()
        {
            for (long start = fromInclusive, end; start < toExclusive; start = end)
            {
                end = (ulong)(toExclusive - start) > (ulong)rangeSize ? start + rangeSize : toExclusive;
                yield return Tuple.Create(start, end);
            }
        }
    }

    private static long UsualSize(long length) =>
        Math.Max(length / (Environment.ProcessorCount * PartsPerProcessor), 1);
}
