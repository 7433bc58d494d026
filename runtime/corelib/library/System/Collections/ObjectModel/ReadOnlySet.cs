using System.Collections.Generic;

namespace System.Collections.ObjectModel;

/// <summary>A view of a set that cannot change it.</summary>
[Runtime.CompilerServices.CollectionBuilder(typeof(ReadOnlyCollection), "CreateSet")]
public partial class ReadOnlySet<T>(ISet<T> set)
{
    public static ReadOnlySet<T> Empty { get; } = new(new HashSet<T>());

    public int Count => Set.Count;

    protected ISet<T> Set { get; } = Throw.IfNull(set, "set");

    public bool Contains(T item) => Set.Contains(item);

    public IEnumerator<T> GetEnumerator() => Set.GetEnumerator();

    private ISet<T> AsSet() => Set;
}
