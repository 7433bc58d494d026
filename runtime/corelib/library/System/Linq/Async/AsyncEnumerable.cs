using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Linq;

/// <summary>The query operators for async sequences. This part has those that make a sequence.</summary>
public static partial class AsyncEnumerable
{
    public static IAsyncEnumerable<T> Empty<T>() => Array.Empty<T>().ToAsyncEnumerable();

    public static IAsyncEnumerable<int> Range(int start, int count) =>
        Enumerable.Range(start, count).ToAsyncEnumerable();

    public static IAsyncEnumerable<T> Repeat<T>(T element, int count) =>
        Enumerable.Repeat(element, count).ToAsyncEnumerable();

    public static async IAsyncEnumerable<T> ToAsyncEnumerable<T>(this IEnumerable<T> source)
    {
        foreach (T item in source)
        {
            yield return item;
        }
    }
}
