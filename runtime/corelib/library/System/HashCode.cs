using System.Collections.Generic;

namespace System;

/// <summary>Combines hash codes.</summary>
public partial struct HashCode
{
    private ulong state;

    public void Add<T>(T value) => state = Mix(state, Equality.Hash(value));

    public void Add<T>(T value, IEqualityComparer<T> comparer) =>
        Add(value == null ? 0 : comparer == null ? value.GetHashCode() : comparer.GetHashCode(value));

    public void AddBytes(ReadOnlySpan<byte> value)
    {
        foreach (byte item in value)
        {
            Add(item);
        }
    }

    public int ToHashCode() => (int)(state >> 32);

    // The rotation brings the well-mixed high half down to meet the next code.
    private static ulong Mix(ulong state, int code) =>
        (Runtime.Intrinsic.RotateLeft(state, 32) + (uint)code + 0x632BE59BD9B4E019) * 0x9E3779B97F4A7C15;
}
