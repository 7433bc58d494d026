using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>Copies, compares and clears runs of elements. The caller has checked that they exist.</summary>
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
            MoveBytes(ref Intrinsic.AsRef<T, byte>(ref to), ref Intrinsic.AsRef<T, byte>(ref from), bytes);
        }
    }

    /// <summary>Copies bytes that hold no reference. A short run needs no call: two words cover it.</summary>
    public static void MoveBytes(ref byte to, ref byte from, nint bytes)
    {
        if (bytes > 16)
        {
            if (bytes > 32)
            {
                JitHelpers.MoveBytes(ref to, ref from, bytes);
            }
            else
            {
                MoveEnds<Lanes>(ref to, ref from, bytes);
            }
        }
        else if (bytes >= 8)
        {
            MoveEnds<ulong>(ref to, ref from, bytes);
        }
        else if (bytes >= 4)
        {
            MoveEnds<uint>(ref to, ref from, bytes);
        }
        else if (bytes >= 2)
        {
            MoveEnds<ushort>(ref to, ref from, bytes);
        }
        else if (bytes == 1)
        {
            to = from;
        }
    }

    /// <summary>Compares up to sixteen bytes.</summary>
    public static bool AreFewEqual(ref byte left, ref byte right, nint bytes) =>
        bytes >= 8 ? AreEndsEqual<ulong>(ref left, ref right, bytes)
        : bytes >= 4 ? AreEndsEqual<uint>(ref left, ref right, bytes)
        : bytes >= 2 ? AreEndsEqual<ushort>(ref left, ref right, bytes)
        : bytes == 0 || left == right;

    public static void Clear<T>(ref T first, int count) =>
        Clear(
            ref Intrinsic.AsRef<T, byte>(ref first), (nint)count * Intrinsic.SizeOf<T>(), Intrinsic.HasReferences<T>());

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

    // Both words are read before either is written, since the runs may overlap.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void MoveEnds<TWord>(ref byte to, ref byte from, nint bytes)
    {
        TWord first = Intrinsic.AsRef<byte, TWord>(ref from);
        TWord last = Last<TWord>(ref from, bytes);
        Intrinsic.AsRef<byte, TWord>(ref to) = first;
        Last<TWord>(ref to, bytes) = last;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool AreEndsEqual<TWord>(ref byte left, ref byte right, nint bytes) =>
        Intrinsic.ToInt64(Intrinsic.AsRef<byte, TWord>(ref left))
            == Intrinsic.ToInt64(Intrinsic.AsRef<byte, TWord>(ref right))
        && Intrinsic.ToInt64(Last<TWord>(ref left, bytes)) == Intrinsic.ToInt64(Last<TWord>(ref right, bytes));

    private static ref TWord Last<TWord>(ref byte first, nint bytes) =>
        ref Intrinsic.AsRef<byte, TWord>(ref Intrinsic.AddBytes(ref first, bytes - Intrinsic.SizeOf<TWord>()));
}
