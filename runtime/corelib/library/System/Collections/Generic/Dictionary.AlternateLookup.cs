using System.Runtime;

namespace System.Collections.Generic;

public partial class Dictionary<TKey, TValue>
{
    /// <summary>Looks string keys up by spans of characters. No other alternate key is built in.</summary>
    public AlternateLookup<TAlternateKey> GetAlternateLookup<TAlternateKey>() where TAlternateKey : allows ref struct =>
        TryGetAlternateLookup(out AlternateLookup<TAlternateKey> lookup)
            ? lookup
            : throw new InvalidOperationException("Only string keys can be looked up, by ReadOnlySpan<char>.");

    public bool TryGetAlternateLookup<TAlternateKey>(out AlternateLookup<TAlternateKey> lookup)
        where TAlternateKey : allows ref struct
    {
        bool isSupported = typeof(TKey) == typeof(string) && typeof(TAlternateKey) == typeof(ReadOnlySpan<char>);
        lookup = isSupported ? new AlternateLookup<TAlternateKey>(this) : default;
        return isSupported;
    }

    public readonly struct AlternateLookup<TAlternateKey> where TAlternateKey : allows ref struct
    {
        internal AlternateLookup(Dictionary<TKey, TValue> dictionary) => Dictionary = dictionary;

        public Dictionary<TKey, TValue> Dictionary { get; }

        public TValue this[TAlternateKey key]
        {
            get => Dictionary[KeyOf(key)];
            set => Dictionary[KeyOf(key)] = value;
        }

        public bool ContainsKey(TAlternateKey key) => Dictionary.ContainsKey(KeyOf(key));

        public bool TryGetValue(TAlternateKey key, out TValue value) => Dictionary.TryGetValue(KeyOf(key), out value);

        public bool TryAdd(TAlternateKey key, TValue value) => Dictionary.TryAdd(KeyOf(key), value);

        public bool Remove(TAlternateKey key) => Dictionary.Remove(KeyOf(key));

        // A short string costs little more than its hash, and works with every comparer.
        private TKey KeyOf(TAlternateKey key) => typeof(TAlternateKey) == typeof(ReadOnlySpan<char>)
            ? (TKey)(object)Intrinsic.AsRef<TAlternateKey, ReadOnlySpan<char>>(ref key).ToString()
            : throw new InvalidOperationException();
    }
}
