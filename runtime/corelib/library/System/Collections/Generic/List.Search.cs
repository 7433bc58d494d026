namespace System.Collections.Generic;

// Finding and visiting items.
public partial class List<T>
{
    private ReadOnlySpan<T> Items => AsSpan();

    public bool Contains(T item) => IndexOf(item) >= 0;

    public int IndexOf(T item) => Items.IndexOf(item);

    public int IndexOf(T item, int index)
    {
        Throw.IfNotPosition(index, count, "index");
        return IndexOf(item, index, count - index);
    }

    public int IndexOf(T item, int index, int count) => Searching.IndexOf(Items, item, index, count);

    public int LastIndexOf(T item) => Items.LastIndexOf(item);

    public int LastIndexOf(T item, int index) => LastIndexOf(item, index, index + 1);

    public int LastIndexOf(T item, int index, int count) => Searching.LastIndexOf(Items, item, index, count);

    public int BinarySearch(T item) => BinarySearch(0, count, item, null);

    public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, count, item, comparer);

    public int BinarySearch(int index, int count, T item, IComparer<T> comparer) =>
        Sorting.Search(Items, index, count, item, comparer);

    public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;

    public bool TrueForAll(Predicate<T> match) => Searching.TrueForAll(Items, match);

    public T Find(Predicate<T> match) => Searching.ItemOrDefault(items, FindIndex(match));

    public T FindLast(Predicate<T> match) => Searching.ItemOrDefault(items, FindLastIndex(match));

    public List<T> FindAll(Predicate<T> match) => Searching.FindAll(Items, match);

    public int FindIndex(Predicate<T> match) => FindIndex(0, count, match);

    public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, count - startIndex, match);

    public int FindIndex(int startIndex, int count, Predicate<T> match) =>
        Searching.FindIndex(Items, startIndex, count, match);

    public int FindLastIndex(Predicate<T> match) => FindLastIndex(count - 1, count, match);

    public int FindLastIndex(int startIndex, Predicate<T> match) => FindLastIndex(startIndex, startIndex + 1, match);

    public int FindLastIndex(int startIndex, int count, Predicate<T> match) =>
        Searching.FindLastIndex(Items, startIndex, count, match);

    public void ForEach(Action<T> action)
    {
        Throw.IfNull(action, "action");
        foreach (T item in this)
        {
            action(item);
        }
    }

    public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)
    {
        Throw.IfNull(converter, "converter");
        var result = new List<TOutput>(count);
        for (int index = 0; index < count; index++)
        {
            result.Add(converter(items[index]));
        }

        return result;
    }
}
