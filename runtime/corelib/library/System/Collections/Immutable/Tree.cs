using System.Collections.Generic;

namespace System.Collections.Immutable;

/// <summary>
/// A persistent sequence, as a binary tree in which neither side of a node has more than three times the other's
/// weight. Null is the empty tree. All immutable collections but the array, stack and queue are one of these.
/// </summary>
internal sealed class Tree<T>(Tree<T> left, T item, Tree<T> right)
{
    public readonly Tree<T> Left = left;
    public readonly Tree<T> Right = right;
    public readonly T Item = item;
    private readonly int count = CountOf(left) + 1 + CountOf(right);

    public static int CountOf(Tree<T> tree) => tree == null ? 0 : tree.count;

    public static Tree<T> Of(ReadOnlySpan<T> items) => items.IsEmpty
        ? null
        : new(Of(items[..(items.Length / 2)]), items[items.Length / 2], Of(items[(items.Length / 2 + 1)..]));

    public static Tree<T> NodeAt(Tree<T> tree, int index)
    {
        Throw.IfNotIndex(index, CountOf(tree), "index");
        for (int before; (before = CountOf(tree.Left)) != index;)
        {
            (tree, index) = index < before ? (tree.Left, index) : (tree.Right, index - before - 1);
        }

        return tree;
    }

    public static Tree<T> Insert(Tree<T> tree, int index, T item) => tree == null ? new(null, item, null)
        : index <= CountOf(tree.Left) ? Balance(Insert(tree.Left, index, item), tree.Item, tree.Right)
        : Balance(tree.Left, tree.Item, Insert(tree.Right, index - CountOf(tree.Left) - 1, item));

    public static IEnumerable<T> Items(Tree<T> tree)
    {
        for (var path = new Stack<Tree<T>>(); tree != null || path.Count > 0; tree = tree.Right)
        {
            for (; tree != null; tree = tree.Left)
            {
                path.Push(tree);
            }

            tree = path.Pop();
            yield return tree.Item;
        }
    }

    /// <summary>Fills a span with the items from a position on.</summary>
    public static void CopyTo(Tree<T> tree, int start, Span<T> items)
    {
        for (; !items.IsEmpty; tree = tree.Right)
        {
            int own = CountOf(tree.Left) - start;
            if (own >= 0)
            {
                CopyTo(tree.Left, start, items[..Math.Min(own, items.Length)]);
                if (own >= items.Length)
                {
                    return;
                }

                items[own] = tree.Item;
                items = items[(own + 1)..];
            }

            start = Math.Max(0, -own - 1);
        }
    }

    /// <summary>The first or last position of a match in a range, which may reach outside the tree; or -1.</summary>
    public static int Find(Tree<T> tree, int start, int end, Predicate<T> match, bool isBackward)
    {
        if (tree == null || end <= 0 || start >= tree.count)
        {
            return -1;
        }

        int own = CountOf(tree.Left);
        int found = Search(onRight: isBackward);
        return found >= 0 ? found : start <= own && own < end && match(tree.Item) ? own : Search(onRight: !isBackward);

        int Search(bool onRight) => onRight
            ? Searching.Offset(Find(tree.Right, start - own - 1, end - own - 1, match, isBackward), own + 1)
            : Find(tree.Left, start, end, match, isBackward);
    }

    public Tree<T> Replace(int index, T item) => (index - CountOf(Left)) switch
    {
        < 0 => new(Left.Replace(index, item), Item, Right),
        0 => new(Left, item, Right),
        int past => new(Left, Item, Right.Replace(past - 1, item)),
    };

    public Tree<T> Remove(int index) => (index - CountOf(Left)) switch
    {
        < 0 => Balance(Left.Remove(index), Item, Right),
        0 => Right == null ? Left : Balance(Left, NodeAt(Right, 0).Item, Right.Remove(0)),
        int past => Balance(Left, Item, Right.Remove(past - 1)),
    };

    private static long Weight(Tree<T> tree) => CountOf(tree) + 1L;

    /// <summary>Joins two sides that were in balance before one gained or lost an item.</summary>
    private static Tree<T> Balance(Tree<T> left, T item, Tree<T> right)
    {
        if (Weight(right) > 3 * Weight(left))
        {
            Tree<T> inner = right.Left;
            return Weight(inner) < 2 * Weight(right.Right)
                ? new(new(left, item, inner), right.Item, right.Right)
                : new(new(left, item, inner.Left), inner.Item, new(inner.Right, right.Item, right.Right));
        }

        if (Weight(left) > 3 * Weight(right))
        {
            Tree<T> inner = left.Right;
            return Weight(inner) < 2 * Weight(left.Left)
                ? new(left.Left, left.Item, new(inner, item, right))
                : new(new(left.Left, left.Item, inner.Left), inner.Item, new(inner.Right, item, right));
        }

        return new(left, item, right);
    }
}
