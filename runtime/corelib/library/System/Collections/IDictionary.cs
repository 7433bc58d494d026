namespace System.Collections;

/// <summary>A collection of objects that are reached by key.</summary>
public interface IDictionary : ICollection
{
    ICollection Keys { get; }

    ICollection Values { get; }

    bool IsFixedSize { get; }

    bool IsReadOnly { get; }

    object this[object key] { get; set; }

    void Add(object key, object value);

    void Clear();

    bool Contains(object key);

    new IDictionaryEnumerator GetEnumerator();

    void Remove(object key);
}
