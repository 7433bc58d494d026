namespace System.Collections;

/// <summary>
/// The base of a typed list, as written before generics. A change is undone if the hook that follows it throws.
/// </summary>
public abstract class CollectionBase(int capacity) : IList
{
    protected CollectionBase() : this(0)
    {
    }

    public int Count => InnerList.Count;

    public int Capacity { get => InnerList.Capacity; set => InnerList.Capacity = value; }

    protected ArrayList InnerList { get; } = new(capacity);

    protected IList List => this;

    bool IList.IsReadOnly => false;

    bool IList.IsFixedSize => false;

    bool ICollection.IsSynchronized => false;

    object ICollection.SyncRoot => InnerList;

    object IList.this[int index]
    {
        get => InnerList[index];
        set
        {
            object old = InnerList[index];
            OnValidate(value);
            OnSet(index, old, value);
            InnerList[index] = value;
            Adapters.Confirm(() => OnSetComplete(index, old, value), () => InnerList[index] = old);
        }
    }

    public void Clear()
    {
        OnClear();
        InnerList.Clear();
        OnClearComplete();
    }

    public void RemoveAt(int index)
    {
        object old = InnerList[index];
        OnValidate(old);
        OnRemove(index, old);
        InnerList.RemoveAt(index);
        Adapters.Confirm(() => OnRemoveComplete(index, old), () => InnerList.Insert(index, old));
    }

    public IEnumerator GetEnumerator() => InnerList.GetEnumerator();

    int IList.Add(object value)
    {
        List.Insert(Count, value);
        return Count - 1;
    }

    void IList.Insert(int index, object value)
    {
        Throw.IfNotPosition(index, Count, "index");
        OnValidate(value);
        OnInsert(index, value);
        InnerList.Insert(index, value);
        Adapters.Confirm(() => OnInsertComplete(index, value), () => InnerList.RemoveAt(index));
    }

    void IList.Remove(object value) => RemoveAt(InnerList.IndexOf(value) is >= 0 and int index
        ? index
        : throw new ArgumentException(
            "Cannot remove the specified item because it was not found in the specified Collection."));

    bool IList.Contains(object value) => InnerList.Contains(value);

    int IList.IndexOf(object value) => InnerList.IndexOf(value);

    void ICollection.CopyTo(Array array, int index) => InnerList.CopyTo(array, index);

    protected virtual void OnValidate(object value) => Throw.IfNull(value, "value");

    protected virtual void OnSet(int index, object oldValue, object newValue)
    {
    }

    protected virtual void OnSetComplete(int index, object oldValue, object newValue)
    {
    }

    protected virtual void OnInsert(int index, object value)
    {
    }

    protected virtual void OnInsertComplete(int index, object value)
    {
    }

    protected virtual void OnRemove(int index, object value)
    {
    }

    protected virtual void OnRemoveComplete(int index, object value)
    {
    }

    protected virtual void OnClear()
    {
    }

    protected virtual void OnClearComplete()
    {
    }
}
