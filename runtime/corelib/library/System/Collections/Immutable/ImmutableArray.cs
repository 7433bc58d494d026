using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable;

public static partial class ImmutableArray
{
    public static ImmutableArray<T> Create<T>(T[] items, int start, int length) =>
        Create<T>(items.AsSpan(start, length));

    public static ImmutableArray<T> Create<T>(ImmutableArray<T> items, int start, int length) =>
        items.Slice(start, length);

    public static ImmutableArray<TResult> CreateRange<T, TResult>(ImmutableArray<T> items, Func<T, TResult> selector) =>
        items.Select(selector).ToImmutableArray();

    public static ImmutableArray<T>.Builder CreateBuilder<T>(int initialCapacity = 8) =>
        new() { Capacity = initialCapacity };

    public static ImmutableArray<T> ToImmutableArray<T>(this ReadOnlySpan<T> items) => Create(items);

    public static ImmutableArray<T> ToImmutableArray<T>(this Span<T> items) => Create<T>(items);
}

/// <summary>An array that nothing can change. The default value has no array at all.</summary>
public readonly partial struct ImmutableArray<T> : IEquatable<ImmutableArray<T>>
{
    public static readonly ImmutableArray<T> Empty = new([]);

    internal readonly T[] array;

    internal ImmutableArray(T[] array) => this.array = array;

    public int Length => array.Length;

    public bool IsDefault => array == null;

    public bool IsDefaultOrEmpty => array == null || array.Length == 0;

    int ICollection.Count => Count;
    int ICollection<T>.Count => Count;
    int IReadOnlyCollection<T>.Count => Count;

    private int Count => array?.Length ?? throw new InvalidOperationException(
        "This operation cannot be performed on a default instance of ImmutableArray<T>.  Consider initializing the "
        + "array, or checking the ImmutableArray<T>.IsDefault property.");

    public T this[int index] => array[index];

    public static bool operator ==(ImmutableArray<T> left, ImmutableArray<T> right) => left.array == right.array;

    public static bool operator !=(ImmutableArray<T> left, ImmutableArray<T> right) => left.array != right.array;

    public static ImmutableArray<T> CastUp<TDerived>(ImmutableArray<TDerived> items) where TDerived : class, T =>
        new(items.array);

    public ref readonly T ItemRef(int index) => ref AsSpan()[index];

    public ReadOnlySpan<T> AsSpan() => array;

    public ReadOnlySpan<T> AsSpan(int start, int length) => new(array, start, length);

    public ReadOnlySpan<T> AsSpan(Range range) => AsSpan()[range];

    public IEnumerable<TResult> OfType<TResult>() => array?.OfType<TResult>() ?? [];

    public ImmutableArray<TOther> As<TOther>() where TOther : class => new(array as TOther[]);

    public ImmutableArray<TOther> CastArray<TOther>() where TOther : class => new((TOther[])(object)array);

    public ReadOnlyMemory<T> AsMemory() => array;

    public ImmutableArray<T> Slice(int start, int length) => new(AsSpan(start, length).ToArray());

    public ImmutableArray<T> Insert(int index, T item) => Splice(index, 0, [item]);

    public ImmutableArray<T> InsertRange(int index, IEnumerable<T> items) => Splice(index, 0, items.ToArray());

    [Runtime.CompilerServices.OverloadResolutionPriority(1)]
    public ImmutableArray<T> AddRange(params ReadOnlySpan<T> items) => Splice(Length, 0, items);

    public ImmutableArray<T> RemoveAt(int index) => Splice(index, 1, []);

    public ImmutableArray<T> RemoveRange(int index, int count)
    {
        Throw.IfNotWindow(index, count, Count);
        return Splice(index, count, []);
    }

    public ImmutableArray<T> SetItem(int index, T item) => Splice(index, 1, [item]);

    public void CopyTo(Span<T> destination) => AsSpan().CopyTo(destination);

    public Enumerator GetEnumerator() => new(array, Count);

    public bool Equals(ImmutableArray<T> other) => this == other;

    public override bool Equals(object obj) => obj is ImmutableArray<T> other && this == other;

    public override int GetHashCode() => array?.GetHashCode() ?? 0;

    internal static ImmutableArray<T> Of(T[] items) => items.Length == 0 ? Empty : new(items);

    private ImmutableArray<T> GetRange(int index, int count) => Slice(index, count);

    private int FindIndex(int startIndex, int count, Predicate<T> match) =>
        Searching.FindIndex(AsSpan(), startIndex, count, match);

    private int FindLastIndex(int startIndex, int count, Predicate<T> match) =>
        Searching.FindLastIndex(AsSpan(), startIndex, count, match);

    private ImmutableArray<T> Splice(int index, int removed, ReadOnlySpan<T> added)
    {
        Throw.IfNotPosition(index, Length - removed, "index");
        ReadOnlySpan<T> items = array;
        return Of([.. items[..index], .. added, .. items[(index + removed)..]]);
    }

    public struct Enumerator : IEnumerator<T>
    {
        private readonly T[] array;
        private readonly int length;
        private int next;

        internal Enumerator(T[] array, int length) => (this.array, this.length) = (array, length);

        public T Current => array[next - 1];

        object IEnumerator.Current => Current;

        public bool MoveNext() => next++ < length;

        void IEnumerator.Reset() => next = 0;

        void IDisposable.Dispose()
        {
        }
    }
}
