using System.Collections.Generic;

namespace System.Linq;

// Operators that match the items of two sequences by key. A null key matches nothing.
public static partial class Enumerable
{
    public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null) =>
        Pair(Match(outer, inner, outerKeySelector, innerKeySelector, comparer), resultSelector, []);

    public static IEnumerable<TResult> LeftJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null) =>
        Pair(Match(outer, inner, outerKeySelector, innerKeySelector, comparer), resultSelector, new TInner[1]);

    public static IEnumerable<TResult> RightJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, TInner, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null)
    {
        Throw.IfNull(resultSelector, "resultSelector");
        return Throw.IfNull(inner, "inner").LeftJoin(
            Throw.IfNull(outer, "outer"), Throw.IfNull(innerKeySelector, "innerKeySelector"),
            Throw.IfNull(outerKeySelector, "outerKeySelector"), (right, left) => resultSelector(left, right), comparer);
    }

    public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, Func<TOuter, IEnumerable<TInner>, TResult> resultSelector,
        IEqualityComparer<TKey> comparer = null)
    {
        var matches = Match(outer, inner, outerKeySelector, innerKeySelector, comparer);
        Throw.IfNull(resultSelector, "resultSelector");
        return matches.Select(match => resultSelector(match.Item, match.Partners ?? Empty<TInner>()));
    }

    /// <summary>Each outer item, with the inner items that have its key, or with null.</summary>
    private static IEnumerable<(TOuter Item, ArraySlice<TInner> Partners)> Match<TOuter, TInner, TKey>(
        IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector,
        Func<TInner, TKey> innerKeySelector, IEqualityComparer<TKey> comparer)
    {
        Throw.IfNull(outer, "outer");
        Throw.IfNull(inner, "inner");
        Throw.IfNull(outerKeySelector, "outerKeySelector");
        Throw.IfNull(innerKeySelector, "innerKeySelector");
        return Enumerate();

        IEnumerable<(TOuter, ArraySlice<TInner>)> Enumerate()
        {
            Lookup<TKey, TInner> lookup = null;
            foreach (TOuter item in outer)
            {
                lookup ??= Lookup<TKey, TInner>.Build(inner, innerKeySelector, new IdentityStage<TInner>(), comparer);
                TKey key = outerKeySelector(item);
                yield return (item, key == null ? null : lookup.Find(key));
            }
        }
    }

    private static IEnumerable<TResult> Pair<TOuter, TInner, TResult>(
        IEnumerable<(TOuter Item, ArraySlice<TInner> Partners)> matches, Func<TOuter, TInner, TResult> resultSelector,
        TInner[] unmatched)
    {
        Throw.IfNull(resultSelector, "resultSelector");
        return Enumerate();

        IEnumerable<TResult> Enumerate()
        {
            foreach (var (item, partners) in matches)
            {
                for (int i = 0; i < (partners?.Length ?? unmatched.Length); i++)
                {
                    yield return resultSelector(item, (partners?.Items ?? unmatched)[i]);
                }
            }
        }
    }
}
