using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>Copies and clears runs of elements. The caller has checked that they exist.</summary>
internal static class Bulk
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Move<T>(ref T to, ref T from, int count)
    {
        nint bytes = (nint)count * Intrinsic.SizeOf<T>();
        if (Intrinsic.HasReferences<T>())
        {
            JitHelpers.MoveReferences(
                ref Intrinsic.AsRef<T, byte>(ref to), ref Intrinsic.AsRef<T, byte>(ref from), bytes);
        }
        else
        {
            JitHelpers.MoveBytes(ref Intrinsic.AsRef<T, byte>(ref to), ref Intrinsic.AsRef<T, byte>(ref from), bytes);
        }
    }

    public static void Clear<T>(ref T first, int count) =>
        Clear(ref Intrinsic.AsRef<T, byte>(ref first), (nint)count * Intrinsic.SizeOf<T>(), Intrinsic.HasReferences<T>());

    public static void Clear(ref byte first, nint bytes, bool hasReferences)
    {
        if (hasReferences)
        {
            JitHelpers.Clear(ref first, bytes);
        }
        else
        {
            JitHelpers.ClearBytes(ref first, bytes);
        }
    }

    /// <summary>An element of an array that is known to be exactly a <c>T[]</c>. Only the index is checked.</summary>
    public static ref T At<T>(T[] array, int index) =>
        ref Intrinsic.Element(ref Intrinsic.ArrayData(array), index, array.Length);
}
