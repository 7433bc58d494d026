namespace System.Linq;

/// <summary>One item, many times.</summary>
internal sealed class RepeatQuery<T>(T item, int length) : ListQuery<T>(length)
{
    public override T ItemAt(int index) => item;

    public override void CopyTo(T[] array, int arrayIndex) => Array.Fill(array, item, arrayIndex, Length);

    public override TSink Push<TSink>(TSink sink)
    {
        for (int left = Length; left > 0 && !sink.IsDone; left--)
        {
            sink.Accept(item);
        }

        return sink;
    }
}
