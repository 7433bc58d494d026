using System;
using System.Collections.Generic;

namespace Claret;

/// <summary>What the host calls in order to convert values and exceptions, and to run tasks.</summary>
internal static partial class HostSupport
{
    public static Exception NewHostException(string message, object payload) => new HostException(message, payload);

    public static string MessageOf(Exception exception) => exception.Message;

    public static Exception InnerOf(Exception exception) => exception.InnerException;

    public static object PayloadOf(Exception exception) => (exception as HostException)?.Payload;

    public static int Pump() => System.Threading.Pump.RunReady();

    public static object Box<T>(T value) => value;

    public static T Cast<T>(object value) => (T)value;

    public static void Cast(object value)
    {
    }

    public static List<T> NewList<T>(T[] items)
    {
        var list = new List<T>(items.Length);
        foreach (T item in items)
        {
            list.Add(item);
        }

        return list;
    }

    public static Dictionary<TKey, TValue> NewDictionary<TKey, TValue>(TKey[] keys, TValue[] values)
    {
        var dictionary = new Dictionary<TKey, TValue>(keys.Length);
        for (int i = 0; i < keys.Length; i++)
        {
            dictionary[keys[i]] = values[i];
        }

        return dictionary;
    }

    public static (TKey[], TValue[]) EntriesOf<TKey, TValue>(Dictionary<TKey, TValue> dictionary)
    {
        var keys = new TKey[dictionary.Count];
        var values = new TValue[keys.Length];
        int count = 0;
        foreach (KeyValuePair<TKey, TValue> entry in dictionary)
        {
            keys[count] = entry.Key;
            values[count++] = entry.Value;
        }

        return (keys, values);
    }
}
