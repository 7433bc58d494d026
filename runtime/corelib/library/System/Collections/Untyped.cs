using System.Collections.Generic;

namespace System.Collections;

/// <summary>What generic collections need to implement the interfaces that deal in objects.</summary>
internal static class Untyped
{
    public static bool Fits<T>(object value) => value is T || (value == null && default(T) == null);

    public static T Cast<T>(object value, string name) => Fits<T>(value) ? (T)value : throw new ArgumentException(
        "The value \"" + Throw.IfNull(value, name) + "\" is not of type \"" + typeof(T)
        + "\" and cannot be used in this generic collection.",
        name);

    public static void CopyTo<T>(IEnumerable<T> items, Array array, int index) =>
        new List<T>(items).ToArray().CopyTo(array, index);

    /// <summary>Resets an enumerator in place, even if it is a struct that hides the method.</summary>
    public static void Reset<TEnumerator>(ref TEnumerator items) where TEnumerator : IEnumerator => items.Reset();

    /// <summary>Enumerates pairs as an <see cref="IDictionary"/> does.</summary>
    public sealed class Entries<TKey, TValue> : IDictionaryEnumerator
    {
        private readonly IEnumerator<KeyValuePair<TKey, TValue>> pairs;

        public Entries(IEnumerator<KeyValuePair<TKey, TValue>> pairs) => this.pairs = pairs;

        public object Key => pairs.Current.Key;

        public object Value => pairs.Current.Value;

        public DictionaryEntry Entry => new DictionaryEntry(Key, Value);

        public object Current => Entry;

        public bool MoveNext() => pairs.MoveNext();

        public void Reset() => pairs.Reset();
    }
}
