using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable;

/// <summary>A list whose changes make new lists, which share most of their memory with it.</summary>
public sealed partial class ImmutableList<T>
{
    public static readonly ImmutableList<T> Empty = new(null);

    private readonly Tree<T> root;

    private ImmutableList(Tree<T> root) => this.root = root;

    public int Count => Tree<T>.CountOf(root);

    public T this[int index] => ItemRef(index);

    public ref readonly T ItemRef(int index) => ref Tree<T>.NodeAt(root, index).Item;

    public ImmutableList<T> Insert(int index, T item)
    {
        Throw.IfNotPosition(index, Count, "index");
        return new(Tree<T>.Insert(root, index, item));
    }

    public ImmutableList<T> InsertRange(int index, IEnumerable<T> items) =>
        IsEmpty && index == 0
            ? items.ToImmutableList()
            : items.Aggregate(this, (list, item) => list.Insert(index++, item));

    public ImmutableList<T> RemoveAt(int index)
    {
        Throw.IfNotIndex(index, Count, "index");
        return Count == 1 ? Empty : new(root.Remove(index));
    }

    public ImmutableList<T> SetItem(int index, T value)
    {
        Throw.IfNotIndex(index, Count, "index");
        return new(root.Replace(index, value));
    }

    public ImmutableList<T> Reverse() => Edit(static items => items.Reverse());

    public ImmutableList<T> GetRange(int index, int count)
    {
        Throw.IfNotWindow(index, count, Count);
        return this.Skip(index).Take(count).ToImmutableList();
    }

    public ImmutableList<TOutput> ConvertAll<TOutput>(Func<T, TOutput> converter) =>
        this.Select(converter).ToImmutableList();

    public void ForEach(Action<T> action) => ToBuilder().ForEach(action);

    public bool Exists(Predicate<T> match) => this.Any(Throw.IfNull(match, "match").Invoke);

    public bool TrueForAll(Predicate<T> match) => this.All(Throw.IfNull(match, "match").Invoke);

    public T Find(Predicate<T> match) => this.FirstOrDefault(Throw.IfNull(match, "match").Invoke);

    public T FindLast(Predicate<T> match) => this.LastOrDefault(Throw.IfNull(match, "match").Invoke);

    public ImmutableList<T> FindAll(Predicate<T> match) => [.. this.Where(Throw.IfNull(match, "match").Invoke)];

    public int FindIndex(Predicate<T> match) => ToBuilder().FindIndex(match);

    public int FindIndex(int startIndex, Predicate<T> match) => ToBuilder().FindIndex(startIndex, match);

    public int FindLastIndex(Predicate<T> match) => ToBuilder().FindLastIndex(match);

    public IEnumerator<T> GetEnumerator() => Tree<T>.Items(root).GetEnumerator();

    internal static ImmutableList<T> Of(T[] items) => items.Length == 0 ? Empty : new(Tree<T>.Of(items));
}
