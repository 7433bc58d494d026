using System.Buffers;
using System.Globalization;

namespace System.Text;

/// <summary>A Unicode scalar value.</summary>
public readonly partial struct Rune : IEquatable<Rune>, IComparable<Rune>, IComparable
{
    public Rune(char ch) : this((int)ch)
    {
    }

    public Rune(char highSurrogate, char lowSurrogate) : this(char.ConvertToUtf32(highSurrogate, lowSurrogate))
    {
    }

    public Rune(uint value) : this((int)value)
    {
    }

    public Rune(int value)
    {
        if (!IsValid(value))
        {
            Throw.OutOfRange("value", null);
        }

        Value = value;
    }

    public static Rune ReplacementChar => new Rune(0xFFFD);

    public int Value { get; }

    public int Plane => Value >> 16;

    public bool IsAscii => Value < 0x80;

    public bool IsBmp => Value < 0x10000;

    public int Utf16SequenceLength => IsBmp ? 1 : 2;

    public int Utf8SequenceLength => IsAscii ? 1 : Value < 0x800 ? 2 : IsBmp ? 3 : 4;

    public static explicit operator Rune(char ch) => new Rune(ch);
    public static explicit operator Rune(int value) => new Rune(value);
    public static bool operator ==(Rune left, Rune right) => left.Value == right.Value;
    public static bool operator !=(Rune left, Rune right) => left.Value != right.Value;
    public static bool operator <(Rune left, Rune right) => left.Value < right.Value;
    public static bool operator <=(Rune left, Rune right) => left.Value <= right.Value;
    public static bool operator >(Rune left, Rune right) => left.Value > right.Value;
    public static bool operator >=(Rune left, Rune right) => left.Value >= right.Value;

    public static bool IsValid(int value) => (uint)value < 0xD800 || (value > 0xDFFF && value <= 0x10FFFF);
    public static bool IsLetterOrDigit(Rune value) => IsLetter(value) || IsDigit(value);
    public static bool IsWhiteSpace(Rune value) => value.IsBmp && char.IsWhiteSpace((char)value.Value);
    public static UnicodeCategory GetUnicodeCategory(Rune value) => CharUnicodeInfo.GetUnicodeCategory(value.Value);
    public static double GetNumericValue(Rune value) => CharUnicodeInfo.NumericValue(value.Value);
    public static Rune ToUpperInvariant(Rune value) => new Rune(CharUnicodeInfo.ToUpper(value.Value));
    public static Rune ToLowerInvariant(Rune value) => new Rune(CharUnicodeInfo.ToLower(value.Value));
    public static Rune GetRuneAt(string input, int index) => new Rune(char.ConvertToUtf32(input, index));

    public static bool TryGetRuneAt(string input, int index, out Rune value) =>
        TryCreate(CharUnicodeInfo.CodePointAt(input, index), out value);

    public static bool TryCreate(int value, out Rune result)
    {
        result = IsValid(value) ? new Rune(value) : default;
        return IsValid(value);
    }

    public static bool TryCreate(char ch, out Rune result) => TryCreate((int)ch, out result);

    public static bool TryCreate(char highSurrogate, char lowSurrogate, out Rune result) => TryCreate(
        char.IsSurrogatePair(highSurrogate, lowSurrogate) ? char.ConvertToUtf32(highSurrogate, lowSurrogate) : -1,
        out result);

    public static OperationStatus DecodeFromUtf16(ReadOnlySpan<char> source, out Rune result, out int charsConsumed)
    {
        bool isDone = source is [char high, char low, ..] && TryCreate(high, low, out result)
            || TryCreate(source.IsEmpty ? -1 : source[0], out result);
        result = isDone ? result : ReplacementChar;
        charsConsumed = Math.Min(result.Utf16SequenceLength, source.Length);
        return isDone ? OperationStatus.Done
            : source is [] or [>= '\uD800' and < '\uDC00'] ? OperationStatus.NeedMoreData
            : OperationStatus.InvalidData;
    }

    public static OperationStatus DecodeFromUtf8(ReadOnlySpan<byte> source, out Rune result, out int bytesConsumed)
    {
        int lead = source.IsEmpty ? 0xC2 : source[0];
        int length = lead switch { < 0x80 => 1, < 0xC2 or > 0xF4 => 0, < 0xE0 => 2, < 0xF0 => 3, _ => 4 };
        int value = length == 1 ? lead : lead & 0x7F >> length;

        // The second byte rules out what has a shorter form, the surrogates, and what is too large.
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        int count = Math.Min(source.Length, 1);
        for (; count < Math.Min(length, source.Length) && source[count] >= least && source[count] <= most; count++)
        {
            (value, least, most) = (value << 6 | source[count] & 0x3F, 0x80, 0xBF);
        }

        (result, bytesConsumed) = (count == length ? new Rune(value) : ReplacementChar, count);
        return count == length ? OperationStatus.Done
            : count == source.Length && length > 0 ? OperationStatus.NeedMoreData
            : OperationStatus.InvalidData;
    }

    public static Rune ToUpper(Rune value, CultureInfo culture) => ToUpperInvariant(value);

    public static Rune ToLower(Rune value, CultureInfo culture) => ToLowerInvariant(value);

    public bool Equals(Rune other) => this == other;

    public override bool Equals(object obj) => obj is Rune other && this == other;

    public override int GetHashCode() => Value;

    public int CompareTo(Rune other) => Value - other.Value;

    int IComparable.CompareTo(object obj) => obj is Rune other ? CompareTo(other) : Throw.UnlessNull(obj, "Rune");

    public bool TryEncodeToUtf16(Span<char> destination, out int charsWritten) =>
        ToString().TryCopyTo(destination, out charsWritten);

    public bool TryEncodeToUtf8(Span<byte> destination, out int bytesWritten) =>
        Encoding.UTF8.TryGetBytes(ToString(), destination, out bytesWritten);

    public int EncodeToUtf16(Span<char> destination)
    {
        ToString().CopyTo(destination);
        return Utf16SequenceLength;
    }

    public int EncodeToUtf8(Span<byte> destination) => Encoding.UTF8.GetBytes(ToString(), destination);

    public override string ToString() => IsBmp
        ? char.ToString((char)Value)
        : char.ToString((char)(0xD800 + ((Value - 0x10000) >> 10))) + char.ToString((char)(0xDC00 + (Value & 0x3FF)));
}
