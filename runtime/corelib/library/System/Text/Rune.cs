using System.Globalization;

namespace System.Text;

/// <summary>A Unicode scalar value.</summary>
public readonly partial struct Rune : IEquatable<Rune>, IComparable<Rune>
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

    public static Rune ToUpper(Rune value, CultureInfo culture) => ToUpperInvariant(value);

    public static Rune ToLower(Rune value, CultureInfo culture) => ToLowerInvariant(value);

    public bool Equals(Rune other) => this == other;

    public override bool Equals(object obj) => obj is Rune other && this == other;

    public override int GetHashCode() => Value;

    public int CompareTo(Rune other) => Value - other.Value;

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
