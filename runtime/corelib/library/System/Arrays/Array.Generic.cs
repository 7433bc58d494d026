using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Runtime;

namespace System;

// The members for one-dimensional arrays of a known element type.
public abstract partial class Array
{
    // Up to this many elements with references are quicker to copy one by one than through the collector.
    private const int FewReferences = 8;

    public static T[] Empty<T>() => EmptyArray<T>.Value ??= new T[0];

    public static ReadOnlyCollection<T> AsReadOnly<T>(T[] array) =>
        new ReadOnlyCollection<T>(Throw.IfNull(array, "array"));

    public static void Resize<T>(ref T[] array, int newSize)
    {
        Throw.IfNotCount(newSize, "newSize");
        T[] old = array;
        if (old == null || old.Length != newSize)
        {
            var resized = new T[newSize];
            int kept = old == null ? 0 : Math.Min(old.Length, newSize);
            if (Intrinsic.HasReferences<T>() && kept <= FewReferences)
            {
                for (int index = 0; index < kept; index++)
                {
                    Bulk.At(resized, index) = old[index];
                }
            }
            else if (kept > 0)
            {
                Bulk.Move(ref Intrinsic.ArrayData(resized), ref Intrinsic.ArrayData(old), kept);
            }

            array = resized;
        }
    }

    // .NET has only the untyped Clear and Copy. Overload resolution prefers these, which need not look at types.
    public static void Clear<T>(T[] array) => Clear(array, 0, Throw.IfNull(array, "array").Length);

    public static void Clear<T>(T[] array, int index, int length)
    {
        if (!Throw.IsRange(index, length, Throw.IfNull(array, "array").Length))
        {
            Faults.IndexOutOfRange();
        }

        Bulk.Clear(ref Intrinsic.Add(ref Intrinsic.ArrayData(array), index), length);
    }

    public static void Copy<T>(T[] sourceArray, T[] destinationArray, int length) =>
        Copy(sourceArray, 0, destinationArray, 0, length);

    public static void Copy<T>(T[] sourceArray, int sourceIndex, T[] destinationArray, int destinationIndex, int length)
    {
        if (sourceArray == null || destinationArray == null
            || (!Intrinsic.IsValueType<T>() && Intrinsic.TypeIdOf(destinationArray) != Intrinsic.TypeId<T[]>())
            || !Throw.IsRange(sourceIndex, length, sourceArray.Length)
            || !Throw.IsRange(destinationIndex, length, destinationArray.Length))
        {
            Copy((Array)sourceArray, sourceIndex, destinationArray, destinationIndex, length);
            return;
        }

        Bulk.Move(
            ref Intrinsic.Add(ref Intrinsic.ArrayData(destinationArray), destinationIndex),
            ref Intrinsic.Add(ref Intrinsic.ArrayData(sourceArray), sourceIndex),
            length);
    }

    public static void Fill<T>(T[] array, T value) => Fill(array, value, 0, Throw.IfNull(array, "array").Length);

    public static void Fill<T>(T[] array, T value, int startIndex, int count)
    {
        Throw.IfNotWindow(startIndex, count, Throw.IfNull(array, "array").Length);
        for (int index = startIndex, end = startIndex + count; index < end; index++)
        {
            array[index] = value;
        }
    }

    public static void Reverse<T>(T[] array) => Permutable(array).Reverse();

    public static void Reverse<T>(T[] array, int index, int length) => Permutable(array, index, length).Reverse();

    public static void Sort<T>(T[] array) => Sorting.Sort(Permutable(array), (IComparer<T>)null);

    public static void Sort<T>(T[] array, IComparer<T> comparer) => Sorting.Sort(Permutable(array), comparer);

    public static void Sort<T>(T[] array, Comparison<T> comparison) => Sorting.Sort(Permutable(array), comparison);

    public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer = null) =>
        Sorting.Sort(Permutable(array, index, length), comparer);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer = null) =>
        Sort(keys, items, 0, Throw.IfNull(keys, "keys").Length, comparer);

    public static void Sort<TKey, TValue>(
        TKey[] keys, TValue[] items, int index, int length, IComparer<TKey> comparer = null)
    {
        if (items == null || (object)items == keys)
        {
            Sort(keys, index, length, comparer);
        }
        else
        {
            Sorting.Sort(Permutable(keys, index, length), Permutable(items, index, length), comparer);
        }
    }

    public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer = null) =>
        Sorting.Search(Readable(array), 0, array.Length, value, comparer);

    public static int BinarySearch<T>(T[] array, int index, int length, T value, IComparer<T> comparer = null) =>
        Sorting.Search(Readable(array), index, length, value, comparer);

    public static int IndexOf<T>(T[] array, T value) => Readable(array).IndexOf(value);

    public static int IndexOf<T>(T[] array, T value, int startIndex) =>
        IndexOf(array, value, startIndex, Readable(array).Length - startIndex);

    public static int IndexOf<T>(T[] array, T value, int startIndex, int count) =>
        Searching.IndexOf(Readable(array), value, startIndex, count);

    public static int LastIndexOf<T>(T[] array, T value) => Readable(array).LastIndexOf(value);

    public static int LastIndexOf<T>(T[] array, T value, int startIndex) =>
        LastIndexOf(array, value, startIndex, startIndex + 1);

    public static int LastIndexOf<T>(T[] array, T value, int startIndex, int count) =>
        Searching.LastIndexOf(Readable(array), value, startIndex, count);

    public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;

    public static bool TrueForAll<T>(T[] array, Predicate<T> match) => Searching.TrueForAll(Readable(array), match);

    public static T Find<T>(T[] array, Predicate<T> match) => Searching.ItemOrDefault(array, FindIndex(array, match));

    public static T FindLast<T>(T[] array, Predicate<T> match) =>
        Searching.ItemOrDefault(array, FindLastIndex(array, match));

    public static T[] FindAll<T>(T[] array, Predicate<T> match) => Searching.FindAll(Readable(array), match).ToArray();

    public static int FindIndex<T>(T[] array, Predicate<T> match) => FindIndex(array, 0, match);

    public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindIndex(array, startIndex, Readable(array).Length - startIndex, match);

    public static int FindIndex<T>(T[] array, int startIndex, int count, Predicate<T> match) =>
        Searching.FindIndex(Readable(array), startIndex, count, match);

    public static int FindLastIndex<T>(T[] array, Predicate<T> match) =>
        FindLastIndex(array, Readable(array).Length - 1, match);

    public static int FindLastIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
        FindLastIndex(array, startIndex, startIndex + 1, match);

    public static int FindLastIndex<T>(T[] array, int startIndex, int count, Predicate<T> match) =>
        Searching.FindLastIndex(Readable(array), startIndex, count, match);

    public static void ForEach<T>(T[] array, Action<T> action)
    {
        Throw.IfNull(action, "action");
        foreach (T item in Throw.IfNull(array, "array"))
        {
            action(item);
        }
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        var result = new TOutput[Throw.IfNull(array, "array").Length];
        Throw.IfNull(converter, "converter");
        for (int index = 0; index < result.Length; index++)
        {
            result[index] = converter(array[index]);
        }

        return result;
    }

    private static ReadOnlySpan<T> Readable<T>(T[] array) => new ReadOnlySpan<T>(Throw.IfNull(array, "array"));

    // The array may be of a derived type. A race or a callback cannot spoil it, since only its own elements are stored.
    private static Span<T> Permutable<T>(T[] array) =>
        new Span<T>(ref Intrinsic.ArrayData(Throw.IfNull(array, "array")), array.Length);

    private static Span<T> Permutable<T>(T[] array, int index, int length)
    {
        Throw.IfNotRange(index, length, Throw.IfNull(array, "array").Length);
        return Permutable(array).Slice(index, length);
    }

    private static class EmptyArray<T>
    {
        public static T[] Value;
    }
}
