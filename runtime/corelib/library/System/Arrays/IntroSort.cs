using System.Numerics;

namespace System;

/// <summary>
/// Quicksort on a median of three, with insertion for short runs and a heap when it goes too deep. Programs can see
/// where equal keys end up, so the thresholds and the order of exchanges give the arrangement that .NET does.
/// </summary>
internal readonly ref struct IntroSort<TKey, TItem, TOrder> where TOrder : struct, Sorting.IOrder<TKey>
{
    private const int ShortRun = 16;

    private readonly Span<TKey> keys;
    private readonly Span<TItem> items;
    private readonly TOrder order;

    public IntroSort(Span<TKey> keys, Span<TItem> items, TOrder order)
    {
        this.keys = keys;
        this.items = items;
        this.order = order;
    }

    private static bool HasItems => typeof(TItem) != typeof(Nothing);

    public void Sort() => Sort(0, keys.Length, 2 * (BitOperations.Log2((uint)keys.Length) + 1));

    private void Sort(int start, int end, int depth)
    {
        for (; end - start > ShortRun; depth--)
        {
            if (depth == 0)
            {
                SortByHeap(start, end - start);
                return;
            }

            int pivot = Partition(start, end - 1);
            Sort(pivot + 1, end, depth - 1);
            end = pivot;
        }

        if (end - start == 2)
        {
            PutInOrder(start, start + 1);
        }
        else if (end - start == 3)
        {
            PutInOrder(start, start + 1, start + 2);
        }
        else
        {
            SortByInsertion(start, end);
        }
    }

    private int Partition(int first, int last)
    {
        int middle = first + (last - first) / 2;
        PutInOrder(first, middle, last);
        Span<TKey> run = keys.Slice(0, last + 1);
        TOrder by = order;
        TKey pivot = run[middle];
        Exchange(middle, last - 1);

        // The first key and the pivot stop the scans, unless the order is inconsistent.
        int left = first;
        for (int right = last - 1; left < right;)
        {
            do
            {
                left++;
            }
            while (by.IsBefore(run[left], pivot));

            do
            {
                right--;
            }
            while (by.IsBefore(pivot, run[right]));

            if (left < right)
            {
                Exchange(left, right);
            }
        }

        Exchange(left, last - 1);
        return left;
    }

    public void SortByInsertion(int start, int end)
    {
        Span<TKey> run = keys;
        TOrder by = order;
        for (int next = start + 1; next < end; next++)
        {
            TKey key = run[next];
            TItem item = HasItems ? items[next] : default;
            int hole = next;
            for (; hole > start && by.IsBefore(key, run[hole - 1]); hole--)
            {
                run[hole] = run[hole - 1];
                if (HasItems)
                {
                    items[hole] = items[hole - 1];
                }
            }

            run[hole] = key;
            if (HasItems)
            {
                items[hole] = item;
            }
        }
    }

    private void SortByHeap(int start, int count)
    {
        for (int parent = count / 2 - 1; parent >= 0; parent--)
        {
            Sink(start, parent, count);
        }

        while (--count > 0)
        {
            Exchange(start, start + count);
            Sink(start, 0, count);
        }
    }

    private void Sink(int start, int parent, int count)
    {
        while (parent < count / 2)
        {
            int child = 2 * parent + 1;
            child += child + 1 < count && order.IsBefore(keys[start + child], keys[start + child + 1]) ? 1 : 0;
            if (!order.IsBefore(keys[start + parent], keys[start + child]))
            {
                return;
            }

            Exchange(start + parent, start + child);
            parent = child;
        }
    }

    private void PutInOrder(int first, int second, int third)
    {
        PutInOrder(first, second);
        PutInOrder(first, third);
        PutInOrder(second, third);
    }

    private void PutInOrder(int first, int second)
    {
        if (order.IsAfter(keys[first], keys[second]))
        {
            Exchange(first, second);
        }
    }

    private void Exchange(int first, int second)
    {
        Exchange(ref keys[first], ref keys[second]);
        if (HasItems)
        {
            Exchange(ref items[first], ref items[second]);
        }
    }

    private static void Exchange<T>(ref T first, ref T second)
    {
        T held = first;
        first = second;
        second = held;
    }
}
