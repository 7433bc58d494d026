using System.Runtime;
using System.Runtime.CompilerServices;

namespace System;

/// <summary>
/// Works on spans of integers a vector at a time, which for the usual short ones is quicker than calling a native. Each
/// span fills at least one vector, and its last vector may overlap the one before.
/// </summary>
internal static class VectorSpans
{
    private const uint AllBytes = (1 << Lanes.Size) - 1;

    public static bool Suits<T>(int length) => Intrinsic.IsIntegral<T>() && length >= Width<T>();

    public static int IndexOf<T>(ReadOnlySpan<T> span, T value)
    {
        Lanes sought = Splat(value);
        int last = span.Length - Width<T>();
        int index = 0;
        uint hits = 0;
        while (index < last && (hits = Hits(span, index, sought)) == 0)
        {
            index += Width<T>();
        }

        if (hits == 0)
        {
            hits = Hits(span, index = last, sought);
        }

        return hits == 0 ? -1 : index + FirstLane<T>(hits);
    }

    public static int LastIndexOf<T>(ReadOnlySpan<T> span, T value)
    {
        Lanes sought = Splat(value);
        for (int index = span.Length - Width<T>(); ; index = Math.Max(index - Width<T>(), 0))
        {
            uint hits = Hits(span, index, sought);
            if (hits != 0 || index == 0)
            {
                return hits == 0 ? -1 : index + LastLane<T>(hits);
            }
        }
    }

    /// <summary>Finds any of three values, which need not differ.</summary>
    public static int IndexOfAny<T>(ReadOnlySpan<T> span, T first, T second, T third)
    {
        (Lanes one, Lanes two, Lanes three) = (Splat(first), Splat(second), Splat(third));
        int last = span.Length - Width<T>();
        for (int index = 0; ; index = Math.Min(index + Width<T>(), last))
        {
            uint hits = Hits(span, index, one) | Hits(span, index, two) | Hits(span, index, three);
            if (hits != 0 || index == last)
            {
                return hits == 0 ? -1 : index + FirstLane<T>(hits);
            }
        }
    }

    public static int LastIndexOfAny<T>(ReadOnlySpan<T> span, T first, T second, T third)
    {
        (Lanes one, Lanes two, Lanes three) = (Splat(first), Splat(second), Splat(third));
        for (int index = span.Length - Width<T>(); ; index = Math.Max(index - Width<T>(), 0))
        {
            uint hits = Hits(span, index, one) | Hits(span, index, two) | Hits(span, index, three);
            if (hits != 0 || index == 0)
            {
                return hits == 0 ? -1 : index + LastLane<T>(hits);
            }
        }
    }

    /// <summary>
    /// Compares a pattern only where both of its ends match. It is the places where it could start that fill a vector.
    /// </summary>
    public static int IndexOf<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> pattern)
    {
        int reach = pattern.Length - 1;
        Lanes head = Splat(pattern[0]);
        Lanes tail = Splat(pattern[reach]);
        int last = span.Length - reach - Width<T>();
        for (int index = 0; ; index = Math.Min(index + Width<T>(), last))
        {
            uint hits = Hits(span, index, head) & Hits(span, index + reach, tail) & LowBytes<T>();
            for (; hits != 0; hits &= hits - 1)
            {
                int start = index + FirstLane<T>(hits);
                if (span.Slice(start, pattern.Length).SequenceEqual(pattern))
                {
                    return start;
                }
            }

            if (index == last)
            {
                return -1;
            }
        }
    }

    /// <summary>A bit for each of up to 64 characters from <paramref name="start"/> that has a value.</summary>
    public static ulong Positions(ReadOnlySpan<char> span, int start, char value)
    {
        Lanes sought = Splat(value);
        int last = span.Length - Width<char>();
        ulong bits = 0;
        for (int offset = 0; offset < Math.Min(span.Length - start, 64); offset += Width<char>())
        {
            int index = Math.Min(start + offset, last);
            uint hits = Intrinsic.LanesSigns<short>(Equal<char>(Lanes.At(ref span.first, index), sought));
            bits |= (ulong)(hits >> (start + offset - index)) << offset;
        }

        return bits;
    }

    public static int Count<T>(ReadOnlySpan<T> span, T value)
    {
        Lanes sought = Splat(value);
        int last = span.Length - Width<T>();
        int index = 0;
        int count = 0;
        for (; index < last; index += Width<T>())
        {
            count += Intrinsic.PopCount((int)(Hits(span, index, sought) & LowBytes<T>()));
        }

        uint unseen = Hits(span, last, sought) >> (index - last) * Intrinsic.SizeOf<T>();
        return count + Intrinsic.PopCount((int)(unseen & LowBytes<T>()));
    }

    /// <summary>Where spans of the same length first differ, or else that length.</summary>
    public static int Mismatch<T>(ReadOnlySpan<T> left, ReadOnlySpan<T> right)
    {
        int last = left.Length - Width<T>();
        for (int index = 0; ; index = Math.Min(index + Width<T>(), last))
        {
            uint same = Hits(left, index, Lanes.At(ref right.first, index));
            if (same != AllBytes || index == last)
            {
                return index + FirstLane<T>(~same);
            }
        }
    }

    /// <summary>As <see cref="Mismatch"/>, taking no notice of the case of ASCII letters.</summary>
    public static int MismatchIgnoringCase(ReadOnlySpan<char> left, ReadOnlySpan<char> right)
    {
        int last = left.Length - Width<char>();
        for (int index = 0; ; index = Math.Min(index + Width<char>(), last))
        {
            Lanes first = Lowered(Lanes.At(ref left.first, index)), second = Lowered(Lanes.At(ref right.first, index));
            uint same = Intrinsic.LanesSigns<byte>(Equal<char>(first, second));
            if (same != AllBytes || index == last)
            {
                return index + FirstLane<char>(~same);
            }
        }
    }

    public static void Replace<T>(Span<T> span, T oldValue, T newValue)
    {
        Lanes sought = Splat(oldValue);
        Lanes replacement = Splat(newValue);
        int last = span.Length - Width<T>();
        for (int index = 0; ; index = Math.Min(index + Width<T>(), last))
        {
            ref Lanes place = ref At(span, index);
            place = Intrinsic.LanesSelect<byte>(Equal<T>(place, sought), replacement, place);
            if (index == last)
            {
                return;
            }
        }
    }

    /// <summary>Reverses all but a middle that is too short for two vectors, and returns where that starts.</summary>
    public static int ReverseEnds<T>(Span<T> span)
    {
        Lanes rising = Intrinsic.BitCast<UInt128, Lanes>(new UInt128(0x0F0E0D0C0B0A0908, 0x0706050403020100));
        Lanes order = Intrinsic.LanesXor<byte>(rising, Splat((byte)(Lanes.Size - Intrinsic.SizeOf<T>())));
        int left = 0;
        for (int right = span.Length - Width<T>(); left + Width<T>() <= right; left += Width<T>(), right -= Width<T>())
        {
            Lanes front = Intrinsic.LanesShuffle<byte>(At(span, left), order);
            At(span, left) = Intrinsic.LanesShuffle<byte>(At(span, right), order);
            At(span, right) = front;
        }

        return left;
    }

    private static Lanes Lowered(Lanes text)
    {
        Lanes isCapital = Intrinsic.LanesAnd<short>(
            Intrinsic.LanesGreater<short>(text, Splat('@')), Intrinsic.LanesGreater<short>(Splat('['), text));
        return Intrinsic.LanesOr<short>(text, Intrinsic.LanesAnd<short>(isCapital, Splat(' ')));
    }

    private static ref Lanes At<T>(Span<T> span, int index) =>
        ref Intrinsic.AsRef<T, Lanes>(ref Intrinsic.Add(ref span.first, index));

    private static int Width<T>() => Lanes.Size / Intrinsic.SizeOf<T>();

    // The bit of the first byte of each lane.
    private static uint LowBytes<T>() => AllBytes / ((1u << Intrinsic.SizeOf<T>()) - 1);

    private static int FirstLane<T>(uint hits) =>
        (int)((uint)Intrinsic.TrailingZeroCount((int)hits) / (uint)Intrinsic.SizeOf<T>());

    private static int LastLane<T>(uint hits) => (31 - Intrinsic.LeadingZeroCount((int)hits)) / Intrinsic.SizeOf<T>();

    // A bit for each byte of the lanes that match.
    private static uint Hits<T>(ReadOnlySpan<T> span, int index, Lanes sought) =>
        Intrinsic.LanesSigns<byte>(Equal<T>(Lanes.At(ref span.first, index), sought));

    // Lanes hold only numbers, so characters, booleans and enums go by their size.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Lanes Splat<T>(T value) =>
        Intrinsic.SizeOf<T>() == 1 ? Intrinsic.LanesSplat((byte)Intrinsic.ToInt64(value))
        : Intrinsic.SizeOf<T>() == 2 ? Intrinsic.LanesSplat((ushort)Intrinsic.ToInt64(value))
        : Intrinsic.SizeOf<T>() == 4 ? Intrinsic.LanesSplat((int)Intrinsic.ToInt64(value))
        : Intrinsic.LanesSplat(Intrinsic.ToInt64(value));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Lanes Equal<T>(Lanes left, Lanes right) =>
        Intrinsic.SizeOf<T>() == 1 ? Intrinsic.LanesEqual<byte>(left, right)
        : Intrinsic.SizeOf<T>() == 2 ? Intrinsic.LanesEqual<ushort>(left, right)
        : Intrinsic.SizeOf<T>() == 4 ? Intrinsic.LanesEqual<int>(left, right)
        : Intrinsic.LanesEqual<long>(left, right);
}
