namespace System.Collections;

/// <summary>The base of a typed list that cannot be changed from outside, as written before generics.</summary>
public abstract class ReadOnlyCollectionBase : ICollection
{
    public virtual int Count => InnerList.Count;

    protected ArrayList InnerList { get; } = [];

    bool ICollection.IsSynchronized => false;

    object ICollection.SyncRoot => InnerList;

    public virtual IEnumerator GetEnumerator() => InnerList.GetEnumerator();

    void ICollection.CopyTo(Array array, int index) => InnerList.CopyTo(array, index);
}
