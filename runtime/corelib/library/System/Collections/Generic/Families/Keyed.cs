namespace System.Collections.Generic;

/// <summary>What dictionaries of every kind share.</summary>
internal static class Keyed
{
    public static KeyNotFoundException Missing<TKey>(TKey key) =>
        new("The given key '" + key.ToString() + "' was not present in the dictionary.");

    public static ArgumentException Duplicate<TKey>(TKey key) =>
        new("An item with the same key has already been added. Key: " + key.ToString());

    public static bool HasValue<TKey, TValue>(IEnumerable<KeyValuePair<TKey, TValue>> pairs, TValue value)
    {
        foreach (KeyValuePair<TKey, TValue> pair in pairs)
        {
            if (Equality.AreEqual(pair.Value, value))
            {
                return true;
            }
        }

        return false;
    }
}
