using System.Collections.Generic;

namespace System.Linq;

/// <summary>Two sequences in step, for as long as both last.</summary>
internal sealed class ZipQuery<TFirst, TSecond, TResult>(
    IEnumerable<TFirst> first, IEnumerable<TSecond> second, Func<TFirst, TSecond, TResult> combine) : Query<TResult>
{
    public override TSink Push<TSink>(TSink sink)
    {
        if (!Source.TryGetSpan(first, out var left) || !Source.TryGetSpan(second, out var right))
        {
            return Source.Pull(this, sink);
        }

        Func<TFirst, TSecond, TResult> function = combine;
        for (int i = 0, count = Math.Min(left.Length, right.Length); i < count && !sink.IsDone; i++)
        {
            sink.Accept(function(left[i], right[i]));
        }

        return sink;
    }

    public override IEnumerator<TResult> GetEnumerator()
    {
        using IEnumerator<TFirst> left = first.GetEnumerator();
        using IEnumerator<TSecond> right = second.GetEnumerator();
        while (left.MoveNext() && right.MoveNext())
        {
            yield return combine(left.Current, right.Current);
        }
    }
}
