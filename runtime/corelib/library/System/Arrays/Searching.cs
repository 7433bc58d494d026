using System.Collections.Generic;

namespace System;

/// <summary>The linear searches that arrays and lists share. A backward search starts at its last element.</summary>
internal static class Searching
{
    public static int Offset(int found, int start) => found < 0 ? -1 : found + start;

    public static T ItemOrDefault<T>(T[] items, int index) => index < 0 ? default : items[index];

    public static int IndexOf<T>(ReadOnlySpan<T> items, T value, int start, int count)
    {
        Throw.IfNotWindow(start, count, items.Length);
        return Offset(items.Slice(start, count).IndexOf(value), start);
    }

    public static int LastIndexOf<T>(ReadOnlySpan<T> items, T value, int last, int count) =>
        Offset(Backward(items, last, count).LastIndexOf(value), last + 1 - count);

    public static int FindIndex<T>(ReadOnlySpan<T> items, int start, int count, Predicate<T> match)
    {
        Throw.IfNotWindow(start, count, items.Length);
        Throw.IfNull(match, "match");
        for (int index = start; index < start + count; index++)
        {
            if (match(items[index]))
            {
                return index;
            }
        }

        return -1;
    }

    public static int FindLastIndex<T>(ReadOnlySpan<T> items, int last, int count, Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        ReadOnlySpan<T> window = Backward(items, last, count);
        int index = window.Length - 1;
        while (index >= 0 && !match(window[index]))
        {
            index--;
        }

        return Offset(index, last + 1 - count);
    }

    public static List<T> FindAll<T>(ReadOnlySpan<T> items, Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        var found = new List<T>();
        foreach (T item in items)
        {
            if (match(item))
            {
                found.Add(item);
            }
        }

        return found;
    }

    public static bool TrueForAll<T>(ReadOnlySpan<T> items, Predicate<T> match)
    {
        Throw.IfNull(match, "match");
        return FindIndex(items, 0, items.Length, item => !match(item)) < 0;
    }

    /// <summary>The <paramref name="count"/> elements that end with <paramref name="last"/>.</summary>
    public static ReadOnlySpan<T> Backward<T>(ReadOnlySpan<T> items, int last, int count)
    {
        if (items.IsEmpty)
        {
            return items;
        }

        Throw.IfNotIndex(last, items.Length, "startIndex");
        Throw.IfNotWindow(0, count, last + 1);
        return items.Slice(last + 1 - count, count);
    }
}
