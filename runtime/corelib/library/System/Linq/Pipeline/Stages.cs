using System.Collections.Generic;

namespace System.Linq;

// The operators that make at most one item from each of their source's. Each is a few lines, so they share a file.

internal readonly struct WhereStage<T>(Func<T, bool> predicate) : IStage<T, T>
{
    private readonly Func<T, bool> predicate = Throw.IfNull(predicate, "predicate");

    public bool IsDone => false;

    public bool Apply<TUser>(T item, out T result) => predicate(result = item);
}

internal readonly struct SelectStage<T, TResult>(Func<T, TResult> selector) : IStage<T, TResult>
{
    private readonly Func<T, TResult> selector = Throw.IfNull(selector, "selector");

    public bool IsDone => false;

    public bool Apply<TUser>(T item, out TResult result)
    {
        result = selector(item);
        return true;
    }
}

/// <summary>The commonest pair, as one stage so that it needs one enumerator.</summary>
internal readonly struct WhereSelectStage<T, TResult>(WhereStage<T> filter, SelectStage<T, TResult> projection)
    : IStage<T, TResult>
{
    public bool IsDone => false;

    public bool Apply<TUser>(T item, out TResult result)
    {
        // The filter's type does not tell these chains apart, so the result's is added.
        result = default;
        return filter.Apply<(TUser, TResult)>(item, out _) && projection.Apply<(TUser, T)>(item, out result);
    }
}

internal struct IndexedWhereStage<T>(Func<T, int, bool> predicate) : IStage<T, T>
{
    private readonly Func<T, int, bool> predicate = Throw.IfNull(predicate, "predicate");
    private int index = -1;

    public bool IsDone => false;

    public bool Apply<TUser>(T item, out T result) => predicate(result = item, checked(++index));
}

internal struct IndexedSelectStage<T, TResult>(Func<T, int, TResult> selector) : IStage<T, TResult>
{
    private readonly Func<T, int, TResult> selector = Throw.IfNull(selector, "selector");
    private int index = -1;

    public bool IsDone => false;

    public bool Apply<TUser>(T item, out TResult result)
    {
        result = selector(item, checked(++index));
        return true;
    }
}

/// <summary>Passes the items from one position up to another; with a negative end, up to the last.</summary>
internal struct SliceStage<T>(long start, long end) : IStage<T, T>
{
    private long seen;

    public bool IsDone => seen == end;

    public bool Apply<TUser>(T item, out T result)
    {
        result = item;
        return seen++ >= start;
    }
}

internal struct TakeWhileStage<T, TTest>(TTest test) : IStage<T, T> where TTest : struct, IStage<T, T>
{
    private TTest test = test;

    public bool IsDone { get; private set; }

    public bool Apply<TUser>(T item, out T result) => !(IsDone = !test.Apply<TUser>(item, out result));
}

internal struct SkipWhileStage<T, TTest>(TTest test) : IStage<T, T> where TTest : struct, IStage<T, T>
{
    private TTest test = test;
    private bool hasStarted;

    public bool IsDone => false;

    public bool Apply<TUser>(T item, out T result)
    {
        result = item;
        return hasStarted = hasStarted || !test.Apply<TUser>(item, out _);
    }
}

/// <summary>Passes the first item with each key.</summary>
internal struct DistinctStage<T, TKey, TKeys>(TKeys keys, IEqualityComparer<TKey> comparer) : IStage<T, T>
    where TKeys : struct, IStage<T, TKey>
{
    private HashSet<TKey> seen;

    public bool IsDone => false;

    public bool Apply<TUser>(T item, out T result)
    {
        keys.Apply<TUser>(result = item, out TKey key);
        return (seen ??= new HashSet<TKey>(32, comparer)).Add(key);
    }
}

internal readonly struct IdentityStage<T> : IStage<T, T>
{
    public bool IsDone => false;

    public bool Apply<TUser>(T item, out T result)
    {
        result = item;
        return true;
    }
}

internal readonly struct OfTypeStage<TResult> : IStage<object, TResult>
{
    public bool IsDone => false;

    public bool Apply<TUser>(object item, out TResult result)
    {
        bool fits = item is TResult;
        result = fits ? (TResult)item : default;
        return fits;
    }
}
