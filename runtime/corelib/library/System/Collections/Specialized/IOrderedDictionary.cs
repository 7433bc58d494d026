namespace System.Collections.Specialized;

/// <summary>A dictionary of objects whose entries have positions.</summary>
public interface IOrderedDictionary : IDictionary
{
    object this[int index] { get; set; }

    new IDictionaryEnumerator GetEnumerator();

    void Insert(int index, object key, object value);

    void RemoveAt(int index);
}
