using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>
/// A set that knows each ASCII character, and has one answer for all others. It tests sixteen bytes or characters at
/// once: the low four bits of each pick a row of the set by a shuffle, and the high bits pick the bit of that row.
/// </summary>
internal struct AsciiSet
{
    public const int Block = Lanes.Size;

    private Lanes rows;

    /// <summary>The answer for whatever is not ASCII.</summary>
    public bool HasOthers;

    public static AsciiSet All => ~default(AsciiSet);

    public readonly bool IsEmpty => !HasOthers && Intrinsic.BitCast<Lanes, UInt128>(rows) == 0;

    public static AsciiSet operator |(AsciiSet left, AsciiSet right) =>
        new() { rows = Intrinsic.LanesOr<byte>(left.rows, right.rows), HasOthers = left.HasOthers | right.HasOthers };

    public static AsciiSet operator &(AsciiSet left, AsciiSet right) => ~(~left | ~right);

    public static AsciiSet operator ~(AsciiSet set) =>
        new() { rows = Intrinsic.LanesNot<byte>(set.rows), HasOthers = !set.HasOthers };

    /// <summary>Whether a type is one that the searches take.</summary>
    public static bool Suits<T>() => typeof(T) == typeof(char) || typeof(T) == typeof(byte);

    public static AsciiSet Of<T>(ReadOnlySpan<T> members)
    {
        AsciiSet set = default;
        foreach (T member in members)
        {
            set.Add((int)Intrinsic.ToInt64(member));
        }

        return set;
    }

    public void Add(int code)
    {
        if (code < 128)
        {
            Row(code) |= (byte)(1 << (code >> 4));
        }
        else
        {
            HasOthers = true;
        }
    }

    public void Add(int first, int last)
    {
        for (int code = Math.Min(first, 128); code <= Math.Min(last, 128); code++)
        {
            Add(code);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool Contains(int code) => code < 128 ? (Row(code) >> (code >> 4) & 1) != 0 : HasOthers;

    /// <summary>The first position from <paramref name="start"/> that holds a member, or else the length.</summary>
    public readonly int Find<T>(ReadOnlySpan<T> text, int start)
    {
        int last = text.Length - Block;
        if (last < 0 || start < 0)
        {
            while (start < text.Length && !Contains((int)Intrinsic.ToInt64(text[start])))
            {
                start++;
            }

            return start;
        }

        for (; start < last; start += Block)
        {
            if (Hits(ref Intrinsic.Add(ref text.first, start)) is uint hits and not 0)
            {
                return start + Intrinsic.TrailingZeroCount((int)hits);
            }
        }

        uint final = Hits(ref Intrinsic.Add(ref text.first, last)) | 1u << Block;
        return start + Intrinsic.TrailingZeroCount((int)(final >> (start - last)));
    }

    /// <summary>The last position before <paramref name="end"/> that holds a member, or else -1.</summary>
    public readonly int FindLast<T>(ReadOnlySpan<T> text, int end)
    {
        for (text = text.Slice(0, end); end >= Block; end -= Block)
        {
            if (Hits(ref Intrinsic.Add(ref text.first, end - Block)) is uint hits and not 0)
            {
                return end - Block + 31 - Intrinsic.LeadingZeroCount((int)hits);
            }
        }

        while (--end >= 0 && !Contains((int)Intrinsic.ToInt64(text[end])))
        {
        }

        return end;
    }

    /// <summary>A bit for each member of a block, which the caller knows to be all there.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly uint Hits<T>(ref T first)
    {
        Lanes codes = Lanes.At(ref first, 0);
        if (Intrinsic.SizeOf<T>() == 2)
        {
            Lanes most = Intrinsic.LanesSplat<ushort>(128);
            codes = Intrinsic.LanesNarrow<ushort>(
                Intrinsic.LanesMin<ushort>(codes, most), Intrinsic.LanesMin<ushort>(Lanes.At(ref first, 8), most));
        }

        Lanes nibble = Intrinsic.LanesSplat<byte>(15);
        Lanes row = Intrinsic.LanesShuffle<byte>(rows, Intrinsic.LanesAnd<byte>(codes, nibble));
        Lanes bit = Intrinsic.LanesShuffle<byte>(
            Intrinsic.LanesSplat(0x80402010_08040201),
            Intrinsic.LanesAnd<byte>(Intrinsic.LanesShiftRightLogical<ushort>(codes, 4), nibble));
        uint members = Intrinsic.LanesSigns<byte>(Intrinsic.LanesEqual<byte>(Intrinsic.LanesAnd<byte>(row, bit), bit));
        uint others = Intrinsic.LanesSigns<byte>(codes);
        return HasOthers ? members | others : members & ~others;
    }

    [Diagnostics.CodeAnalysis.UnscopedRef]
    private readonly ref byte Row(int code) =>
        ref Intrinsic.Add(ref Intrinsic.AsRef<Lanes, byte>(ref Intrinsic.Writable(in rows)), code & 15);
}
