using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Text.RegularExpressions;

/// <summary>The groups of a match. Asking for one that the pattern lacks gives one that did not succeed.</summary>
public class GroupCollection : ReadOnlyCollection<Group>
{
    // Null for a failed match.
    private readonly GroupTable table;

    internal GroupCollection(Group[] groups, GroupTable table) : base(groups) => this.table = table;

    public IEnumerable<string> Keys => new List<Group>(this).ConvertAll(group => group.Name);

    public IEnumerable<Group> Values => this;

    public new Group this[int groupnum] => At(groupnum == 0 ? 0 : table == null ? -1 : table.SlotOf(groupnum));

    public Group this[string groupname] => At(table == null ? -1 : table.SlotOf(groupname));

    public bool ContainsKey(string key) => table != null && table.SlotOf(key) >= 0;

    public bool TryGetValue(string key, out Group value) => (value = ContainsKey(key) ? this[key] : null) != null;

    private Group At(int slot) => slot < 0 ? Match.Empty.GroupAt(slot) : Items[slot];
}
