namespace System.Collections.Specialized;

/// <summary>A dictionary of strings, which keeps its keys in lower case.</summary>
public class StringDictionary : IEnumerable
{
    private readonly Hashtable pairs = new();

    public virtual int Count => pairs.Count;

    public virtual ICollection Keys => pairs.Keys;

    public virtual ICollection Values => pairs.Values;

    public virtual string this[string key] { get => (string)pairs[Lower(key)]; set => pairs[Lower(key)] = value; }

    public virtual void Add(string key, string value) => pairs.Add(Lower(key), value);

    public virtual void Remove(string key) => pairs.Remove(Lower(key));

    public virtual void Clear() => pairs.Clear();

    public virtual bool ContainsKey(string key) => pairs.ContainsKey(Lower(key));

    public virtual bool ContainsValue(string value) => pairs.ContainsValue(value);

    public virtual void CopyTo(Array array, int index) => pairs.CopyTo(array, index);

    public virtual IEnumerator GetEnumerator() => pairs.GetEnumerator();

    private static string Lower(string key) => Throw.IfNull(key, "key").ToLowerInvariant();
}
