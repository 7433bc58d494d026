using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Specialized;

/// <summary>Names in order, each with any number of values. One name may be null.</summary>
public class NameValueCollection(IEqualityComparer equalityComparer) : ICollection
{
    // Stands for the null name.
    private static readonly object Unnamed = new();

    private readonly OrderedDictionary<object, List<string>> entries =
        new(Adapters.Typed(equalityComparer ?? StringComparer.OrdinalIgnoreCase));

    public NameValueCollection() : this(0)
    {
    }

    public NameValueCollection(int capacity) : this((IEqualityComparer)null) => Throw.IfNegative(capacity, "capacity");

    public NameValueCollection(NameValueCollection col) : this() => Add(col);

    public virtual int Count => entries.Count;

    public virtual string[] AllKeys => [.. entries.Keys.Select(key => key as string)];

    public virtual IReadOnlyList<string> Keys => AllKeys;

    bool ICollection.IsSynchronized => false;

    object ICollection.SyncRoot => this;

    public string this[int index] => Get(index);

    public string this[string name] { get => Get(name); set => Set(name, value); }

    public virtual void Add(string name, string value)
    {
        entries.TryAdd(name ?? Unnamed, []);
        if (value != null)
        {
            entries[name ?? Unnamed].Add(value);
        }
    }

    public void Add(NameValueCollection c)
    {
        foreach (string name in Throw.IfNull(c, "c").AllKeys)
        {
            Array.ForEach(c.GetValues(name) ?? [null], value => Add(name, value));
        }
    }

    public virtual void Set(string name, string value) => entries[name ?? Unnamed] = value == null ? [] : [value];

    public virtual void Remove(string name) => entries.Remove(name ?? Unnamed);

    public virtual void Clear() => entries.Clear();

    public bool HasKeys() => entries.Keys.Any(key => key != Unnamed);

    public virtual string GetKey(int index) => entries.GetAt(index).Key as string;

    public virtual string[] GetValues(int index) => GetValues(GetKey(index));

    public virtual string[] GetValues(string name) =>
        entries.TryGetValue(name ?? Unnamed, out List<string> values) && values.Count > 0 ? [.. values] : null;

    public virtual string Get(int index) => Get(GetKey(index));

    public virtual string Get(string name) => GetValues(name) is { } values ? string.Join(',', values) : null;

    public void CopyTo(Array dest, int index) => Array.ConvertAll(AllKeys, Get).CopyTo(dest, index);

    public virtual IEnumerator GetEnumerator() => AllKeys.GetEnumerator();
}
