namespace System.Collections;

/// <summary>
/// The base of a typed dictionary, as written before generics. A change is undone if the hook that follows it throws.
/// </summary>
public abstract class DictionaryBase : IDictionary
{
    public int Count => InnerHashtable.Count;

    protected Hashtable InnerHashtable { get; } = new();

    protected IDictionary Dictionary => this;

    ICollection IDictionary.Keys => InnerHashtable.Keys;

    ICollection IDictionary.Values => InnerHashtable.Values;

    bool IDictionary.IsReadOnly => false;

    bool IDictionary.IsFixedSize => false;

    bool ICollection.IsSynchronized => false;

    object ICollection.SyncRoot => InnerHashtable;

    object IDictionary.this[object key]
    {
        get
        {
            OnGet(key, InnerHashtable[key]);
            return InnerHashtable[key];
        }
        set
        {
            object old = InnerHashtable[key];
            Action undo = InnerHashtable.Contains(key)
                ? () => InnerHashtable[key] = old
                : () => InnerHashtable.Remove(key);
            OnValidate(key, value);
            OnSet(key, old, value);
            InnerHashtable[key] = value;
            Adapters.Confirm(() => OnSetComplete(key, old, value), undo);
        }
    }

    public void Clear()
    {
        OnClear();
        InnerHashtable.Clear();
        OnClearComplete();
    }

    public void CopyTo(Array array, int index) => InnerHashtable.CopyTo(array, index);

    public IDictionaryEnumerator GetEnumerator() => InnerHashtable.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    bool IDictionary.Contains(object key) => InnerHashtable.Contains(key);

    void IDictionary.Add(object key, object value)
    {
        OnValidate(key, value);
        OnInsert(key, value);
        InnerHashtable.Add(key, value);
        Adapters.Confirm(() => OnInsertComplete(key, value), () => InnerHashtable.Remove(key));
    }

    void IDictionary.Remove(object key)
    {
        if (InnerHashtable.Contains(key))
        {
            object old = InnerHashtable[key];
            OnValidate(key, old);
            OnRemove(key, old);
            InnerHashtable.Remove(key);
            Adapters.Confirm(() => OnRemoveComplete(key, old), () => InnerHashtable.Add(key, old));
        }
    }

    protected virtual object OnGet(object key, object currentValue) => currentValue;

    protected virtual void OnValidate(object key, object value)
    {
    }

    protected virtual void OnSet(object key, object oldValue, object newValue)
    {
    }

    protected virtual void OnSetComplete(object key, object oldValue, object newValue)
    {
    }

    protected virtual void OnInsert(object key, object value)
    {
    }

    protected virtual void OnInsertComplete(object key, object value)
    {
    }

    protected virtual void OnRemove(object key, object value)
    {
    }

    protected virtual void OnRemoveComplete(object key, object value)
    {
    }

    protected virtual void OnClear()
    {
    }

    protected virtual void OnClearComplete()
    {
    }
}
