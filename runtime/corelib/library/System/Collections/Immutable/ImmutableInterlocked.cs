using System.Threading;

namespace System.Collections.Immutable;

/// <summary>Changes a variable that holds an immutable collection, trying again if another thread was first.</summary>
public static class ImmutableInterlocked
{
    public static bool Update<T>(ref T location, Func<T, T> transformer) where T : class
    {
        while (true)
        {
            T old = Volatile.Read(ref location), changed = transformer(old);
            if (old == changed || Interlocked.CompareExchange(ref location, changed, old) == old)
            {
                return old != changed;
            }
        }
    }

    public static bool Update<T, TArg>(ref T location, Func<T, TArg, T> transformer, TArg transformerArgument)
        where T : class => Update(ref location, old => transformer(old, transformerArgument));

    public static TValue GetOrAdd<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue value) =>
        GetOrAdd(ref location, key, _ => value);

    public static TValue GetOrAdd<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, Func<TKey, TValue> valueFactory) =>
        AddOrUpdate(ref location, key, valueFactory, static (_, old) => old);

    public static TValue AddOrUpdate<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue addValue,
        Func<TKey, TValue, TValue> updateValueFactory) =>
        AddOrUpdate(ref location, key, _ => addValue, updateValueFactory);

    public static TValue AddOrUpdate<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, Func<TKey, TValue> addValueFactory,
        Func<TKey, TValue, TValue> updateValueFactory)
    {
        TValue value = default;
        Update(ref location, pairs => pairs.SetItem(
            key, value = pairs.TryGetValue(key, out TValue old) ? updateValueFactory(key, old) : addValueFactory(key)));
        return value;
    }

    public static bool TryAdd<TKey, TValue>(ref ImmutableDictionary<TKey, TValue> location, TKey key, TValue value) =>
        Update(ref location, pairs => pairs.ContainsKey(key) ? pairs : pairs.Add(key, value));

    public static bool TryRemove<TKey, TValue>(
        ref ImmutableDictionary<TKey, TValue> location, TKey key, out TValue value)
    {
        TValue old = default;
        bool isRemoved = Update(ref location, pairs => pairs.TryGetValue(key, out old) ? pairs.Remove(key) : pairs);
        value = old;
        return isRemoved;
    }
}
