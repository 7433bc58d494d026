using System.Runtime;

namespace System.Threading;

/// <summary>Atomic operations. Each is a full fence.</summary>
public static partial class Interlocked
{
    public static T Exchange<T>(ref T location1, T value) => Intrinsic.Exchange(ref Atomic(ref location1), value);

    public static T CompareExchange<T>(ref T location1, T value, T comparand) =>
        Intrinsic.CompareExchange(ref Atomic(ref location1), value, comparand);

    public static object Exchange(ref object location1, object value) => Intrinsic.Exchange(ref location1, value);

    public static object CompareExchange(ref object location1, object value, object comparand) =>
        Intrinsic.CompareExchange(ref location1, value, comparand);

    public static void MemoryBarrier() => Intrinsic.MemoryBarrier();

    /// <summary>
    /// <c>MemoryMarshal.Cast</c> can misalign a variable, and processors fault on an atomic use of it.
    /// </summary>
    internal static ref T Aligned<T>(ref readonly T location)
    {
        if (Intrinsic.IsValueType<T>() && (Intrinsic.AddressOf(in location) & (Intrinsic.SizeOf<T>() - 1)) != 0)
        {
            ThrowMisaligned();
        }

        return ref Intrinsic.Writable(in location);
    }

    private static void ThrowMisaligned() => throw new DataMisalignedException();

    private static ref T Atomic<T>(ref T location)
    {
        bool isFloat = typeof(T) == typeof(float) || typeof(T) == typeof(double);
        if (Intrinsic.IsValueType<T>() && !Intrinsic.IsIntegral<T>() && !isFloat)
        {
            throw new NotSupportedException(
                "The specified type must be a reference type, a primitive type, or an enum type.");
        }

        return ref Aligned(in location);
    }
}
