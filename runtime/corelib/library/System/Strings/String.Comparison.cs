using System.Globalization;
using System.Runtime;

namespace System;

// Equality, order and hashing. In the invariant culture every comparison is ordinal, and may ignore case.
public sealed partial class String : IEquatable<string>, IComparable, IComparable<string>
{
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

    public int GetHashCode(StringComparison comparisonType) =>
        (MemoryExtensions.IgnoresCase(comparisonType) ? ToUpperInvariant() : this).GetHashCode();

    public static int GetHashCode(ReadOnlySpan<char> value)
    {
        const ulong Odd = 0x9E3779B97F4A7C15;
        ref char first = ref value.first;
        int length = value.Length;
        ulong hash = (uint)length;
        ulong last = 0;
        if (length >= 4)
        {
            // Four characters at a time; the last four may overlap those before.
            for (int index = 0; index < length - 4; index += 4)
            {
                hash = Intrinsic.RotateLeft((hash ^ FourAt(ref first, index)) * Odd, 29);
            }

            last = FourAt(ref first, length - 4);
        }
        else if (length > 0)
        {
            last = ((ulong)first << 16) | ((ulong)Intrinsic.Add(ref first, length >> 1) << 32)
                | ((ulong)Intrinsic.Add(ref first, length - 1) << 48);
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

        for (int index = 0; index < strA.Length && index < strB.Length; index++)
        {
            if (strA[index] != strB[index])
            {
                return strA[index] - strB[index];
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
        Compare(strA, strB, (options & (CompareOptions.IgnoreCase | CompareOptions.OrdinalIgnoreCase)) != 0);

    public static int Compare(string strA, string strB, StringComparison comparisonType) =>
        strA == null || strB == null ? CompareOrdinal(strA, strB) : strA.Span.CompareTo(strB.Span, comparisonType);

    public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase = false) =>
        Compare(strA, indexA, strB, indexB, length, ComparisonOf(ignoreCase));

    public static int Compare(
        string strA, int indexA, string strB, int indexB, int length, StringComparison comparisonType) =>
        strA == null || strB == null
            ? CompareOrdinal(strA, strB)
            : strA.AtMost(indexA, length).CompareTo(strB.AtMost(indexB, length), comparisonType);

    private static StringComparison ComparisonOf(bool ignoreCase) =>
        ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

    private ReadOnlySpan<char> AtMost(int start, int length) => Part(start, Math.Min(length, Length - start));

    private static ulong FourAt(ref char first, int index) =>
        Intrinsic.AsRef<char, ulong>(ref Intrinsic.Add(ref first, index));

    // The lengths are equal. Strings of up to sixteen characters are compared by words that may overlap.
    private static bool SameChars(string a, string b)
    {
        ref char left = ref Intrinsic.StringData(a);
        ref char right = ref Intrinsic.StringData(b);
        int length = a.Length;
        if (length < 4 || length > 16)
        {
            return MemoryExtensions.SameBytes(
                ref Intrinsic.AsRef<char, byte>(ref left), ref Intrinsic.AsRef<char, byte>(
                    ref right), (nint)length * 2);
        }

        int inner = (length - 1) >> 3 << 2;
        return ((FourAt(ref left, 0) ^ FourAt(ref right, 0))
            | (FourAt(ref left, inner) ^ FourAt(ref right, inner))
            | (FourAt(ref left, length - 4 - inner) ^ FourAt(ref right, length - 4 - inner))
            | (FourAt(ref left, length - 4) ^ FourAt(ref right, length - 4))) == 0;
    }
}
