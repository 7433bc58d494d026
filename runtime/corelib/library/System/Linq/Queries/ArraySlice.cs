namespace System.Linq;

/// <summary>A run of an array.</summary>
internal class ArraySlice<T>(T[] items, int start, int length) : ListQuery<T>(length)
{
    public readonly int Start = start;
    public T[] Items = items;

    public override T ItemAt(int index) => Items[Start + index];

    public override TSink Push<TSink>(TSink sink) => Source.PushSpan(new ReadOnlySpan<T>(Items, Start, Length), sink);

    public override void CopyTo(T[] array, int arrayIndex) => Array.Copy(Items, Start, array, arrayIndex, Length);
}
