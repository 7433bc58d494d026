using System.Collections.Generic;

namespace System.Collections.Immutable;

/// <summary>
/// The builder of an immutable list. It holds the latest version, so starting and finishing copy nothing.
/// </summary>
public abstract partial class ListBuilder<T>
{
    private ImmutableList<T> list;

    private protected ListBuilder(ImmutableList<T> list) => this.list = list;

    public int Count => list.Count;

    bool ICollection<T>.IsReadOnly => false;

    public T this[int index]
    {
        get => list[index];
        set => list = list.SetItem(index, value);
    }

    public ImmutableList<T> ToImmutable() => list;

    public void Add(T item) => list = list.Add(item);
    public void AddRange(IEnumerable<T> items) => list = list.AddRange(items);
    public void Insert(int index, T item) => list = list.Insert(index, item);
    public void InsertRange(int index, IEnumerable<T> items) => list = list.InsertRange(index, items);
    public void Clear() => list = list.Clear();
    public bool Remove(T item) => Remove(item, null);
    public void RemoveAt(int index) => list = list.RemoveAt(index);
    public int RemoveAll(Predicate<T> match) => Count - (list = list.RemoveAll(match)).Count;
    public void RemoveRange(int index, int count) => list = list.RemoveRange(index, count);
    public void Reverse() => list = list.Reverse();
    public void Reverse(int index, int count) => list = list.Reverse(index, count);
    public void Sort(IComparer<T> comparer = null) => list = list.Sort(comparer);
    public void Sort(Comparison<T> comparison) => list = list.Sort(comparison);
    public void Sort(int index, int count, IComparer<T> comparer) => list = list.Sort(index, count, comparer);

    public bool Remove(T item, IEqualityComparer<T> equalityComparer) =>
        list != (list = list.Remove(item, equalityComparer));

    public void RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer = null) =>
        list = list.RemoveRange(items, equalityComparer);

    public void Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer = null) =>
        list = list.Replace(oldValue, newValue, equalityComparer);

    public ref readonly T ItemRef(int index) => ref list.ItemRef(index);
    public ImmutableList<T> GetRange(int index, int count) => list.GetRange(index, count);
    public ImmutableList<TOutput> ConvertAll<TOutput>(Func<T, TOutput> converter) => list.ConvertAll(converter);
    public void ForEach(Action<T> action) => list.ForEach(action);
    public void CopyTo(T[] array, int arrayIndex = 0) => list.CopyTo(array, arrayIndex);
    public void CopyTo(int index, T[] array, int arrayIndex, int count) => list.CopyTo(index, array, arrayIndex, count);

    public bool Contains(T item) => list.Contains(item);
    public bool Exists(Predicate<T> match) => list.Exists(match);
    public bool TrueForAll(Predicate<T> match) => list.TrueForAll(match);
    public T Find(Predicate<T> match) => list.Find(match);
    public T FindLast(Predicate<T> match) => list.FindLast(match);
    public ImmutableList<T> FindAll(Predicate<T> match) => list.FindAll(match);
    public int FindIndex(Predicate<T> match) => list.FindIndex(match);
    public int FindIndex(int startIndex, Predicate<T> match) => list.FindIndex(startIndex, match);
    public int FindIndex(int startIndex, int count, Predicate<T> match) => list.FindIndex(startIndex, count, match);
    public int FindLastIndex(Predicate<T> match) => list.FindLastIndex(match);
    public int FindLastIndex(int startIndex, Predicate<T> match) => list.FindLastIndex(startIndex, match);
    public int IndexOf(T item) => list.IndexOf(item);
    public int IndexOf(T item, int index) => list.IndexOf(item, index);
    public int LastIndexOf(T item) => list.LastIndexOf(item);
    public int LastIndexOf(T item, int startIndex) => list.LastIndexOf(item, startIndex);
    public int BinarySearch(T item, IComparer<T> comparer = null) => list.BinarySearch(item, comparer);

    public int FindLastIndex(int startIndex, int count, Predicate<T> match) =>
        list.FindLastIndex(startIndex, count, match);

    public int IndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer = null) =>
        list.IndexOf(item, index, count, equalityComparer);

    public int LastIndexOf(T item, int startIndex, int count, IEqualityComparer<T> equalityComparer = null) =>
        list.LastIndexOf(item, startIndex, count, equalityComparer);

    public int BinarySearch(int index, int count, T item, IComparer<T> comparer) =>
        list.BinarySearch(index, count, item, comparer);

    public IEnumerator<T> GetEnumerator()
    {
        ImmutableList<T> version = list;
        foreach (T item in version)
        {
            yield return item;
            if (version != list)
            {
                Throw.CollectionModified();
            }
        }
    }
}
