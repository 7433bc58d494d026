using System.Numerics;
using System.Runtime;

namespace System.Buffers;

/// <summary>Lends arrays, so that they can be used again.</summary>
public abstract class ArrayPool<T>
{
    public static ArrayPool<T> Shared { get; } = Create();

    public static ArrayPool<T> Create() => new Shelf();

    public abstract T[] Rent(int minimumLength);

    public abstract void Return(T[] array, bool clearArray = false);

    // Keeps one array of each power of two, up to a million elements.
    private sealed class Shelf : ArrayPool<T>
    {
        private const int Sizes = 21;

        private readonly T[][] spare = new T[Sizes][];

        public override T[] Rent(int minimumLength)
        {
            Throw.IfNegative(minimumLength, "minimumLength");
            int size = BitOperations.Log2((uint)(minimumLength - 1) | 15) + 1;
            return size >= Sizes ? new T[minimumLength] : Intrinsic.Exchange(ref spare[size], null) ?? new T[1 << size];
        }

        public override void Return(T[] array, bool clearArray = false)
        {
            if (clearArray)
            {
                Array.Clear(array);
            }

            if (int.IsPow2(Throw.IfNull(array, "array").Length) && array.Length < 1 << Sizes)
            {
                Intrinsic.VolatileWrite(ref spare[int.Log2(array.Length)], array);
            }
        }
    }
}
