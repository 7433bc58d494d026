using System.Collections.Generic;

namespace System.Linq;

// What the operators that end a chain do with each item. Each is a few lines, so they share a file.

internal struct CountSink<T> : ISink<T>
{
    public long Count;

    public bool IsDone => false;

    public void Accept(T item) => Count++;
}

/// <summary>Looks for an item for which a predicate gives the wanted answer.</summary>
internal struct SearchSink<T>(Func<T, bool> predicate, bool wanted) : ISink<T>
{
    private readonly Func<T, bool> predicate = Throw.IfNull(predicate, "predicate");

    public bool IsDone { get; private set; }

    public void Accept(T item) => IsDone = predicate(item) == wanted;
}

/// <summary>Counts items up to a limit, and keeps the latest.</summary>
internal struct PickSink<T>(long limit) : ISink<T>
{
    public T Item;
    public long Count;

    public bool IsDone => Count == limit;

    public void Accept(T item)
    {
        Item = item;
        Count++;
    }
}

internal struct FoldSink<T, TTotal>(TTotal seed, Func<TTotal, T, TTotal> func) : ISink<T>
{
    public TTotal Total = seed;
    private readonly Func<TTotal, T, TTotal> func = Throw.IfNull(func, "func");

    public bool IsDone => false;

    public void Accept(T item) => Total = func(Total, item);
}

/// <summary>Folds with the first item as the seed.</summary>
internal struct ReduceSink<T>(Func<T, T, T> func) : ISink<T>
{
    public T Total;
    public bool HasItem;
    private readonly Func<T, T, T> func = Throw.IfNull(func, "func");

    public bool IsDone => false;

    public void Accept(T item)
    {
        Total = HasItem ? func(Total, item) : item;
        HasItem = true;
    }
}

internal readonly struct DictionarySink<T, TKey, TValue, TValues>(
    Dictionary<TKey, TValue> dictionary, Func<T, TKey> keySelector, TValues values) : ISink<T>
    where TValues : struct, IStage<T, TValue>
{
    private readonly Func<T, TKey> keySelector = Throw.IfNull(keySelector, "keySelector");

    public bool IsDone => false;

    public void Accept(T item)
    {
        TKey key = keySelector(item);
        values.Apply<Nothing>(item, out TValue value);
        dictionary.Add(key, value);
    }
}
