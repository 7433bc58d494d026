using System.Globalization;
using System.Runtime;

namespace System;

// Equality, order and hashing. In the invariant culture every comparison is ordinal, and may ignore case.
public sealed partial class String : IEquatable<string>, IComparable, IComparable<string>
{
    private const ulong Odd = 0x9E3779B97F4A7C15;

    public static bool operator ==(string a, string b) => Equals(a, b);

    public static bool operator !=(string a, string b) => !Equals(a, b);

    public static bool Equals(string a, string b) =>
        (object)a == b || ((object)a != null && (object)b != null && a.Length == b.Length && SameChars(a, b));

    public static bool Equals(string a, string b, StringComparison comparisonType) =>
        a == null || b == null ? (object)a == b : a.Span.Equals(b.Span, comparisonType);

    public bool Equals(string value) => Equals(this, value);

    public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);

    public override bool Equals(object obj) => Equals(this, obj as string);

    public override int GetHashCode() => GetHashCode(Span);

    public int GetHashCode(StringComparison comparisonType) => GetHashCode(Span, comparisonType);

    public static int GetHashCode(ReadOnlySpan<char> value, StringComparison comparisonType) =>
        MemoryExtensions.IgnoresCase(comparisonType) ? HashIgnoringCase(value) : GetHashCode(value);

    public static int GetHashCode(ReadOnlySpan<char> value)
    {
        ref char first = ref value.first;
        int length = value.Length;
        ulong hash = (uint)length;
        ulong last = 0;
        if (length is >= 4 and <= 16)
        {
            // The same words as in SameChars, so that the length of a usual key decides no branch.
            int inner = InnerWord(length);
            ulong front = Stir(hash ^ FourAt(ref first, 0)) + FourAt(ref first, inner);
            hash = Stir(front) + Stir(FourAt(ref first, length - 4 - inner));
            last = FourAt(ref first, length - 4);
        }
        else if (length >= 4)
        {
            // Four characters at a time; the last four may overlap those before.
            for (int index = 0; index < length - 4; index += 4)
            {
                hash = Stir(hash ^ FourAt(ref first, index));
            }

            last = FourAt(ref first, length - 4);
        }
        else if (length > 0)
        {
            last = FewAt(ref first, length);
        }

        hash ^= last;
        return (int)(Intrinsic.MultiplyHigh(hash, Odd) ^ (hash * Odd));
    }

    public int CompareTo(string strB) => CompareOrdinal(this, strB);

    public int CompareTo(object value) => value is string other ? CompareTo(other) : Throw.UnlessNull(value, "String");

    public static int CompareOrdinal(string strA, string strB)
    {
        if ((object)strA == null || (object)strB == null)
        {
            return (object)strA == strB ? 0 : (object)strA == null ? -1 : 1;
        }

        // Every string has a spare byte and is padded to a word, so its pairs of characters can be read whole.
        int common = Math.Min(strA.Length, strB.Length);
        int start = VectorSpans.Suits<char>(common) ? VectorSpans.Mismatch(strA.Span[..common], strB.Span) & ~1 : 0;
        for (int index = start; index < common; index += 2)
        {
            uint left = Intrinsic.AsRef<char, uint>(ref Intrinsic.Add(ref Intrinsic.StringData(strA), index));
            uint right = Intrinsic.AsRef<char, uint>(ref Intrinsic.Add(ref Intrinsic.StringData(strB), index));
            if (left != right)
            {
                int shift = Intrinsic.TrailingZeroCount((int)(left ^ right)) & 16;
                if (index + (shift >> 4) < common)
                {
                    return (char)(left >> shift) - (char)(right >> shift);
                }
            }
        }

        return strA.Length - strB.Length;
    }

    public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
        Compare(strA, indexA, strB, indexB, length, StringComparison.Ordinal);

    public static int Compare(string strA, string strB) => CompareOrdinal(strA, strB);

    public static int Compare(string strA, string strB, bool ignoreCase, CultureInfo culture = null) =>
        Compare(strA, strB, ComparisonOf(ignoreCase));

    public static int Compare(string strA, string strB, CultureInfo culture, CompareOptions options) =>
        Compare(strA, strB, CompareInfo.ComparisonOf(options));

    public static int Compare(string strA, string strB, StringComparison comparisonType) =>
        strA == null || strB == null ? CompareOrdinal(strA, strB) : strA.Span.CompareTo(strB.Span, comparisonType);

    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase = false) =>
        Compare(strA, indexA, strB, indexB, length, ComparisonOf(ignoreCase));

    public static int Compare(
        string strA, int indexA, string strB, int indexB, int length, bool ignoreCase, CultureInfo culture) =>
        Compare(strA, indexA, strB, indexB, length, ignoreCase);

    public static int Compare(
        string strA, int indexA, string strB, int indexB, int length, CultureInfo culture, CompareOptions options) =>
        Compare(strA, indexA, strB, indexB, length, CompareInfo.ComparisonOf(options));

    public static int Compare(
        string strA, int indexA, string strB, int indexB, int length, StringComparison comparisonType) =>
        strA == null || strB == null
            ? CompareOrdinal(strA, strB)
            : strA.AtMost(indexA, length).CompareTo(strB.AtMost(indexB, length), comparisonType);

    // No character changes case into or out of ASCII, so equal strings take the same one of the two ways.
    private static int HashIgnoringCase(ReadOnlySpan<char> text)
    {
        const ulong CaseBits = 0x0020_0020_0020_0020, BeyondAscii = 0xFF80_FF80_FF80_FF80;
        int length = text.Length;
        ulong seen = length >= 4 ? FourAt(ref text.first, length - 4) : length > 0 ? FewAt(ref text.first, length) : 0;
        ulong hash = Stir((seen | CaseBits) + (uint)length);
        for (int index = 0; index < length - 4; index += 4)
        {
            seen |= FourAt(ref text.first, index);
            hash = Stir(hash ^ (FourAt(ref text.first, index) | CaseBits));
        }

        return (seen & BeyondAscii) != 0
            ? text.ToString().ToUpperInvariant().GetHashCode()
            : (int)(Intrinsic.MultiplyHigh(hash, Odd) ^ (hash * Odd));
    }

    private static StringComparison ComparisonOf(bool ignoreCase) =>
        ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

    private ReadOnlySpan<char> AtMost(int start, int length) => Part(start, Math.Min(length, Length - start));

    private static ulong FourAt(ref char first, int index) =>
        Intrinsic.AsRef<char, ulong>(ref Intrinsic.Add(ref first, index));

    private static ulong Stir(ulong bits) => Intrinsic.RotateLeft(bits * Odd, 29);

    // Words at each end, and this far in from each end, cover from four to sixteen characters.
    private static int InnerWord(int length) => (length - 1) >> 3 << 2;

    // One to three characters, as one word.
    private static ulong FewAt(ref char first, int length) => ((ulong)first << 16)
        | ((ulong)Intrinsic.Add(ref first, length >> 1) << 32) | ((ulong)Intrinsic.Add(ref first, length - 1) << 48);

    // The lengths are equal. Strings of up to sixteen characters are compared by words that may overlap.
    private static bool SameChars(string a, string b)
    {
        ref char left = ref Intrinsic.StringData(a);
        ref char right = ref Intrinsic.StringData(b);
        int length = a.Length;
        if (length < 4)
        {
            return length == 0 || FewAt(ref left, length) == FewAt(ref right, length);
        }

        if (length > 16)
        {
            return a.Span.SequenceEqual(b.Span);
        }

        int inner = InnerWord(length);
        return ((FourAt(ref left, 0) ^ FourAt(ref right, 0))
            | (FourAt(ref left, inner) ^ FourAt(ref right, inner))
            | (FourAt(ref left, length - 4 - inner) ^ FourAt(ref right, length - 4 - inner))
            | (FourAt(ref left, length - 4) ^ FourAt(ref right, length - 4))) == 0;
    }
}
