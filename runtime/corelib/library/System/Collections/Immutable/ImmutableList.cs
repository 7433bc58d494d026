using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable;

public static partial class ImmutableList
{
    public static ImmutableList<T>.Builder CreateBuilder<T>() => ImmutableList<T>.Empty.ToBuilder();
}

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

    public ImmutableList<T> RemoveRange(int index, int count)
    {
        Throw.IfNotWindow(index, count, Count);
        // Removing one item copies a path through the tree, so for many it is cheaper to build a new tree.
        return count > Count / 16
            ? Edit(items => items.RemoveRange(index, count))
            : Enumerable.Repeat(index, count).Aggregate(this, static (rest, at) => rest.RemoveAt(at));
    }

    public ImmutableList<T> SetItem(int index, T value)
    {
        Throw.IfNotIndex(index, Count, "index");
        return new(root.Replace(index, value));
    }

    public ImmutableList<T> Reverse() => Edit(static items => items.Reverse());

    public ImmutableList<T> Reverse(int index, int count)
    {
        ImmutableList<T> reversed = GetRange(index, count).Reverse();
        return RemoveRange(index, count).InsertRange(index, reversed);
    }

    public ImmutableList<T> GetRange(int index, int count)
    {
        Throw.IfNotWindow(index, count, Count);
        var items = new T[count];
        Tree<T>.CopyTo(root, index, items);
        return Of(items);
    }

    public ImmutableList<TOutput> ConvertAll<TOutput>(Func<T, TOutput> converter) =>
        this.Select(converter).ToImmutableList();

    public void ForEach(Action<T> action)
    {
        Throw.IfNull(action, "action");
        foreach (T item in this)
        {
            action(item);
        }
    }

    public bool Exists(Predicate<T> match) => this.Any(Throw.IfNull(match, "match").Invoke);

    public bool TrueForAll(Predicate<T> match) => this.All(Throw.IfNull(match, "match").Invoke);

    public T Find(Predicate<T> match) => this.FirstOrDefault(Throw.IfNull(match, "match").Invoke);

    public T FindLast(Predicate<T> match) => FindLastIndex(match) is >= 0 and int index ? this[index] : default;

    public ImmutableList<T> FindAll(Predicate<T> match) => [.. this.Where(Throw.IfNull(match, "match").Invoke)];

    public int FindIndex(Predicate<T> match) => FindIndex(0, match);

    public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, Count - startIndex, match);

    public int FindIndex(int startIndex, int count, Predicate<T> match)
    {
        Throw.IfNotWindow(startIndex, count, Count);
        return Tree<T>.Find(root, startIndex, startIndex + count, Throw.IfNull(match, "match"), isBackward: false);
    }

    public int FindLastIndex(Predicate<T> match) => FindLastIndex(Count - 1, match);

    public int FindLastIndex(int startIndex, Predicate<T> match) => FindLastIndex(startIndex, startIndex + 1, match);

    public int FindLastIndex(int startIndex, int count, Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        if (!IsEmpty)
        {
            Throw.IfNotIndex(startIndex, Count, "startIndex");
            Throw.IfNotWindow(0, count, startIndex + 1);
        }

        return Tree<T>.Find(root, startIndex + 1 - count, startIndex + 1, match, isBackward: true);
    }

    public Builder ToBuilder() => new(this);

    public IEnumerator<T> GetEnumerator() => Tree<T>.Items(root).GetEnumerator();

    internal static ImmutableList<T> Of(T[] items) => items.Length == 0 ? Empty : new(Tree<T>.Of(items));

    /// <summary>A list that can change, from which immutable ones can be made.</summary>
    public sealed class Builder : ListBuilder<T>
    {
        internal Builder(ImmutableList<T> items) : base(items)
        {
        }
    }
}
