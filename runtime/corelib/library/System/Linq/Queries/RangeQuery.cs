namespace System.Linq;

/// <summary>Consecutive integers.</summary>
internal sealed class RangeQuery(int start, int length) : ListQuery<int>(length)
{
    public override int ItemAt(int index) => start + index;

    public override int IndexOf(int item) => (uint)(item - start) < (uint)Length ? item - start : -1;

    public override TSink Push<TSink>(TSink sink)
    {
        for (int i = 0, first = start, count = Length; i < count && !sink.IsDone; i++)
        {
            sink.Accept(first + i);
        }

        return sink;
    }
}
