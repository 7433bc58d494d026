namespace System.Linq;

/// <summary>Consecutive integers.</summary>
internal sealed class RangeQuery(int start, int length) : ListQuery<int>(length)
{
    public override int ItemAt(int index) => start + index;

    public override int IndexOf(int item) => (uint)(item - start) < (uint)Length ? item - start : -1;

    public override void CopyTo(int[] array, int arrayIndex)
    {
        Span<int> target = array.AsSpan(arrayIndex, Length);
        for (int i = 0, first = start; i < target.Length; i++)
        {
            target[i] = first + i;
        }
    }

    public override TSink Push<TSink>(TSink sink)
    {
        for (int i = 0, first = start, count = Length; i < count && !sink.IsDone; i++)
        {
            sink.Accept(first + i);
        }

        return sink;
    }
}
