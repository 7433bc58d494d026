using System.Diagnostics.CodeAnalysis;
using System.Numerics;

namespace System.Runtime.Intrinsics.Arm;

/// <summary>
/// Arm's Scalable Vector Extension, on the 128 bits of a <see cref="Vector{T}"/>. Where it is not supported, every
/// method throws <see cref="PlatformNotSupportedException"/>.
/// </summary>
[Experimental("SYSLIB5003")]
public abstract partial class Sve
{
    private Sve()
    {
    }

    public static bool IsSupported => Intrinsic.HasSve();

    private static ulong Gap(long left, long right) => left < right ? (ulong)(right - left) : 0;

    private static ulong Gap(uint left, uint right) => Gap((long)left, right);

    private static ulong Gap(ulong left, ulong right) => left < right ? right - left : 0;

    private static Vector<T> First<T>(ulong count) => new(Intrinsic.SveWhileLess<T>((long)Math.Min(count, Lanes.Size)));
}
