namespace System.Collections.Generic;

/// <summary>How collections that are kept in an array grow.</summary>
internal static class Growth
{
    /// <summary>Twice the capacity, or what is needed if that is more.</summary>
    public static int Next(int capacity, int needed)
    {
        int doubled = capacity == 0 ? 4 : capacity < Array.MaxLength / 2 ? 2 * capacity : Array.MaxLength;
        return doubled < needed ? needed : doubled;
    }

    /// <summary>An array for a collection's constructor.</summary>
    public static T[] NewArray<T>(int capacity)
    {
        Throw.IfNotCount(capacity, "capacity");
        return capacity == 0 ? Array.Empty<T>() : new T[capacity];
    }
}
