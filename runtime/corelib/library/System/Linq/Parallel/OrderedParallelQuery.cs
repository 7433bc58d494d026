using System.Threading.Tasks;

namespace System.Linq;

/// <summary>A sorted parallel query, whose ties can be sorted further.</summary>
public class OrderedParallelQuery<TSource> : ParallelQuery<TSource>
{
    internal readonly IOrderedEnumerable<TSource> Sorted;

    internal OrderedParallelQuery(IOrderedEnumerable<TSource> sorted, ParallelOptions options)
        : base(sorted, options) => Sorted = sorted;
}
