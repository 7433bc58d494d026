using System.Collections.Generic;

namespace System;

/// <summary>What the virtual machine calls when an array is used through a generic interface.</summary>
internal static class ArrayInterfaces
{
    public static IEnumerator<T> GetEnumerator<T>(T[] array) => new ArrayEnumerator<T>(array);

    public static int Count<T>(T[] array) => array.Length;

    public static bool IsReadOnly<T>(T[] array) => true;

    public static T GetItem<T>(T[] array, int index)
    {
        Throw.IfNotIndex(index, array.Length, "index");
        return array[index];
    }

    public static void SetItem<T>(T[] array, int index, T value)
    {
        Throw.IfNotIndex(index, array.Length, "index");
        array[index] = value;
    }

    public static bool Contains<T>(T[] array, T value) => Array.IndexOf(array, value) >= 0;

    public static int IndexOf<T>(T[] array, T value) => Array.IndexOf(array, value);

    public static void CopyTo<T>(T[] array, T[] destination, int index) =>
        Array.Copy(array, 0, destination, index, array.Length);

    public static void Add<T>(T[] array, T value) => throw Throw.FixedSize();

    public static void Insert<T>(T[] array, int index, T value) => throw Throw.FixedSize();

    public static bool Remove<T>(T[] array, T value) => throw Throw.FixedSize();

    public static void RemoveAt<T>(T[] array, int index) => throw Throw.FixedSize();

    public static void Clear<T>(T[] array) => throw Throw.ReadOnly();
}
