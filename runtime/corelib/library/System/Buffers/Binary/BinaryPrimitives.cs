using System.Runtime;

namespace System.Buffers.Binary;

/// <summary>Reads and writes primitives in either order of bytes.</summary>
public static partial class BinaryPrimitives
{
    public static byte ReverseEndianness(byte value) => value;

    private static T Reverse<T>(T value) =>
        Intrinsic.SizeOf<T>() == 8
            ? Intrinsic.BitCast<ulong, T>(Intrinsic.ReverseBytes(Intrinsic.BitCast<T, ulong>(value)))
        : Intrinsic.SizeOf<T>() == 4
            ? Intrinsic.BitCast<uint, T>(Intrinsic.ReverseBytes(Intrinsic.BitCast<T, uint>(value)))
        : Intrinsic.FromInt64<T>(Intrinsic.ReverseBytes((uint)Intrinsic.ToInt64(value)) >> 16);
}
