using System.Collections.Generic;

namespace System.Runtime.InteropServices;

/// <summary>Reaches the storage of collections. A stale reference sees old values, and nothing worse.</summary>
public static class CollectionsMarshal
{
    public static Span<T> AsSpan<T>(List<T> list) => list == null ? default : list.AsSpan();

    public static void SetCount<T>(List<T> list, int count) => list.SetCount(count);

    public static ref TValue GetValueRefOrNullRef<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key)
    {
        ref HashTable<TKey, TValue>.Entry entry = ref dictionary.table.Find(Throw.IfNull(key, "key"));
        return ref Intrinsic.IsNullRef(in entry) ? ref CompilerServices.Unsafe.NullRef<TValue>() : ref entry.Value;
    }

    public static ref TValue GetValueRefOrAddDefault<TKey, TValue>(
        Dictionary<TKey, TValue> dictionary, TKey key, out bool exists) =>
        ref dictionary.table.FindOrAdd(Throw.IfNull(key, "key"), out exists).Value;

    public static ref TValue GetValueRefOrAddDefault<TKey, TValue, TAlternateKey>(
        Dictionary<TKey, TValue>.AlternateLookup<TAlternateKey> dictionary, scoped TAlternateKey key, out bool exists)
        where TAlternateKey : allows ref struct => ref dictionary.FindOrAdd(key, out exists).Value;
}
