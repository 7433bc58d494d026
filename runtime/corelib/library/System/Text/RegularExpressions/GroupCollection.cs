using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace System.Text.RegularExpressions;

/// <summary>The groups of a match. Asking for one that the pattern lacks gives one that did not succeed.</summary>
public class GroupCollection : IList<Group>, IReadOnlyList<Group>, IReadOnlyDictionary<string, Group>, ICollection
{
    private readonly Match match;

    // Null for a failed match.
    private readonly GroupTable table;

    // Each is made when it is first asked for.
    private readonly Group[] groups;

    internal GroupCollection(Match match, int count, GroupTable table) =>
        (this.match, groups, this.table) = (match, new Group[count], table);

    public int Count => groups.Length;

    public bool IsReadOnly => true;

    public bool IsSynchronized => false;

    public object SyncRoot => match;

    public IEnumerable<string> Keys => Values.Select(group => group.Name);

    public IEnumerable<Group> Values => Enumerable.Range(0, Count).Select(At);

    public Group this[int groupnum] => At(table?.SlotOf(groupnum) ?? (groupnum == 0 ? 0 : -1));

    public Group this[string groupname] => At(table?.SlotOf(groupname) ?? -1);

    Group IList<Group>.this[int index] { get => this[index]; set => throw Throw.ReadOnly(); }

    public bool ContainsKey(string key) => table != null && table.SlotOf(key) >= 0;

    public bool TryGetValue(string key, out Group value) => (value = ContainsKey(key) ? this[key] : null) != null;

    public void CopyTo(Group[] array, int arrayIndex) => CopyTo((Array)array, arrayIndex);

    public void CopyTo(Array array, int arrayIndex) => Values.ToArray().CopyTo(array, arrayIndex);

    public IEnumerator GetEnumerator() => Values.GetEnumerator();

    IEnumerator<Group> IEnumerable<Group>.GetEnumerator() => Values.GetEnumerator();

    IEnumerator<KeyValuePair<string, Group>> IEnumerable<KeyValuePair<string, Group>>.GetEnumerator() =>
        Values.Select(group => KeyValuePair.Create(group.Name, group)).GetEnumerator();

    int IList<Group>.IndexOf(Group item) => Values.ToList().IndexOf(item);

    bool ICollection<Group>.Contains(Group item) => Values.Contains(item);

    void IList<Group>.Insert(int index, Group item) => throw Throw.ReadOnly();

    void IList<Group>.RemoveAt(int index) => throw Throw.ReadOnly();

    void ICollection<Group>.Add(Group item) => throw Throw.ReadOnly();

    bool ICollection<Group>.Remove(Group item) => throw Throw.ReadOnly();

    void ICollection<Group>.Clear() => throw Throw.ReadOnly();

    private Group At(int slot) => slot < 0 ? Match.Empty.GroupAt(slot) : groups[slot] ??= match.GroupAt(slot);
}
