using System.Runtime;

namespace System.Threading;

/// <summary>Reads that later accesses cannot precede, and writes that earlier ones cannot follow.</summary>
public static partial class Volatile
{
    public static T Read<T>(ref readonly T location) where T : class => Intrinsic.VolatileRead(in location);

    public static void Write<T>(ref T location, T value) where T : class =>
        Intrinsic.VolatileWrite(ref location, value);

    public static void ReadBarrier() => Intrinsic.MemoryBarrier();

    public static void WriteBarrier() => Intrinsic.MemoryBarrier();
}
