using System.Collections;

namespace System;

// Searching and rearranging an array whose element type is known only at run time, through boxes of its elements.
public abstract partial class Array
{
    public static int IndexOf(Array array, object value) => IndexOf(array, value, 0);

    public static int IndexOf(Array array, object value, int startIndex) =>
        IndexOf(array, value, startIndex, LengthOf(array) - startIndex);

    public static int IndexOf(Array array, object value, int startIndex, int count)
    {
        Throw.IfNotWindow(startIndex, count, LengthOf(array));
        for (int index = startIndex; index < startIndex + count; index++)
        {
            if (Equals(array.GetValue(index), value))
            {
                return index;
            }
        }

        return -1;
    }

    public static int LastIndexOf(Array array, object value) => LastIndexOf(Boxed(array), value);

    public static int LastIndexOf(Array array, object value, int startIndex) =>
        LastIndexOf(Boxed(array), value, startIndex);

    public static int BinarySearch(Array array, object value, IComparer comparer = null) =>
        BinarySearch(array, 0, LengthOf(array), value, comparer);

    public static int BinarySearch(Array array, int index, int length, object value, IComparer comparer = null) =>
        BinarySearch(Boxed(array), index, length, value, Adapters.Typed(comparer));

    public static void Reverse(Array array) => Reverse(array, 0, LengthOf(array));

    public static void Reverse(Array array, int index, int length) =>
        Rearrange(array, items => Reverse(items, index, length));

    public static void Sort(Array array) => Sort(array, (IComparer)null);

    public static void Sort(Array array, IComparer comparer) => Sort(array, 0, LengthOf(array), comparer);

    public static void Sort(Array array, int index, int length, IComparer comparer = null) =>
        Rearrange(array, items => Sort(items, index, length, Adapters.Typed(comparer)));

    public static void Sort(Array keys, Array items, IComparer comparer = null) =>
        Sort(keys, items, 0, LengthOf(keys), comparer);

    public static void Sort(Array keys, Array items, int index, int length, IComparer comparer = null) => Rearrange(
        keys, boxedKeys => Rearrange(
            items ?? new object[keys.Length],
            boxedItems => Sort(boxedKeys, boxedItems, index, length, Adapters.Typed(comparer))));

    public object GetValue(long index) => GetValue(checked((int)index));

    public void SetValue(object value, long index) => SetValue(value, checked((int)index));

    public void CopyTo(Array array, long index) => Copy(this, 0, array, index, Length);

    private static int LengthOf(Array array) => Throw.IfNull(array, "array").Rank == 1
        ? array.Length
        : throw new RankException("Only single dimension arrays are supported here.");

    private static object[] Boxed(Array array)
    {
        var items = new object[LengthOf(array)];
        array.CopyTo(items, 0);
        return items;
    }

    private static void Rearrange(Array array, Action<object[]> change)
    {
        object[] items = Boxed(array);
        change(items);
        items.CopyTo(array, 0);
    }
}
