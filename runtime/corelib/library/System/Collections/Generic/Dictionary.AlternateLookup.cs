using System.Runtime;

namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
{
    /// <summary>A dictionary as seen through another type of key.</summary>
    public readonly partial struct AlternateLookup<TAlternateKey>
    {
        public TValue this[TAlternateKey key]
        {
            get => TryGetValue(key, out TValue value) ? value : Dictionary[KeyOf(key)];
            set => FindOrAdd(key, out _).Value = value;
        }

        public bool ContainsKey(TAlternateKey key) => !Intrinsic.IsNullRef(in Find(key));

        public bool TryGetValue(TAlternateKey key, out TValue value) => TryGetValue(key, out _, out value);

        public bool TryGetValue(TAlternateKey key, out TKey actualKey, out TValue value)
        {
            ref HashTable<TKey, TValue>.Entry entry = ref Find(key);
            bool isFound = !Intrinsic.IsNullRef(in entry);
            (actualKey, value) = isFound ? (entry.Key, entry.Value) : default;
            return isFound;
        }

        public bool TryAdd(TAlternateKey key, TValue value) =>
            !ContainsKey(key) && Dictionary.TryAdd(KeyOf(key), value);

        public bool Remove(TAlternateKey key, out TKey actualKey, out TValue value) =>
            TryGetValue(key, out actualKey, out value) && Dictionary.Remove(actualKey);
    }
}
