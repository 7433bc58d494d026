using System.Globalization;
using System.Runtime;

namespace System;

/// <summary>The members of an enum, in the order of their bits, and the text that they give a value.</summary>
internal sealed class EnumInfo
{
    public readonly Type Type;
    public readonly Type Underlying;
    public readonly string[] Names;
    public readonly ulong[] Values;
    public readonly int Size;
    public readonly bool IsSigned;
    public readonly bool IsFlags;

    // How many of the first members have their position as their value.
    private readonly int consecutive;

    private EnumInfo(Type type)
    {
        if (!type.IsEnum)
        {
            Throw.Argument("Type provided must be an Enum.", "enumType");
        }

        Type = type;
        Underlying = type.GetEnumUnderlyingType();
        Size = TypeFacts.SizeOf(Underlying);
        IsSigned = Underlying == typeof(int) || Underlying == typeof(long) || Underlying == typeof(short)
            || Underlying == typeof(sbyte);
        IsFlags = TypeFacts.IsFlags(type);
        Names = TypeFacts.EnumNames(type);
        long[] declared = TypeFacts.EnumValues(type);
        Values = new ulong[declared.Length];
        bool isSorted = true;
        for (int index = 0; index < declared.Length; index++)
        {
            Values[index] = (ulong)declared[index] & Mask;
            isSorted &= index == 0 || Values[index - 1] <= Values[index];
        }

        if (!isSorted)
        {
            Array.Sort(Values, Names);
        }

        while (consecutive < Values.Length && Values[consecutive] == (ulong)consecutive)
        {
            consecutive++;
        }
    }

    private ulong Mask => ulong.MaxValue >> (64 - 8 * Size);

    public static EnumInfo Of(Type enumType) => Throw.IfNull(enumType, "enumType").enumInfo ??= new EnumInfo(enumType);

    /// <summary>Widens a value by the enum's own sign.</summary>
    public long Extend(ulong bits) => IsSigned ? (long)bits << (64 - 8 * Size) >> (64 - 8 * Size) : (long)bits;

    /// <summary>The first name of a value, or null.</summary>
    public string NameOf(ulong bits)
    {
        bits &= Mask;
        if (bits < (ulong)consecutive)
        {
            return Names[(int)bits];
        }

        int low = 0;
        for (int high = Values.Length; low < high;)
        {
            int middle = (low + high) >>> 1;
            if (Values[middle] < bits)
            {
                low = middle + 1;
            }
            else
            {
                high = middle;
            }
        }

        return low < Values.Length && Values[low] == bits ? Names[low] : null;
    }

    public string ToString(ulong bits, bool asFlags) =>
        NameOf(bits) ?? (asFlags ? FlagNames(bits) : null) ?? Digits(bits);

    public string Format(ulong bits, string format)
    {
        bits &= Mask;
        switch (string.IsNullOrEmpty(format) ? 'g' : format.Length == 1 ? format[0] | 32 : 0)
        {
            case 'g':
                return ToString(bits, IsFlags);
            case 'f':
                return ToString(bits, true);
            case 'd':
                return Digits(bits);
            case 'x':
                return bits.ToString("X" + (2 * Size).ToString());
            default:
                throw new FormatException(
                    "Format string can be only \"G\", \"g\", \"X\", \"x\", \"F\", \"f\", \"D\" or \"d\".");
        }
    }

    public ParseStatus Read(ReadOnlySpan<char> text, bool ignoreCase, out ulong bits)
    {
        int index = IndexOfName(text, ignoreCase);
        if (index < 0)
        {
            return ReadNumberOrList(text.Trim(), ignoreCase, out bits);
        }

        bits = Values[index];
        return ParseStatus.Done;
    }

    private ParseStatus ReadNumberOrList(ReadOnlySpan<char> text, bool ignoreCase, out ulong bits)
    {
        ParseStatus status = NumberParsing.Read(text, NumberStyles.AllowLeadingSign, null, out Int128 number);
        bits = (ulong)number & Mask;
        if (status != ParseStatus.Malformed)
        {
            bool fits = number == (IsSigned ? (Int128)Extend(bits) : (Int128)bits);
            return fits ? status : ParseStatus.Overflow;
        }

        bits = 0;
        foreach (Range part in text.Split(','))
        {
            int index = IndexOfName(text[part].Trim(), ignoreCase);
            if (index < 0)
            {
                return ParseStatus.Malformed;
            }

            bits |= Values[index];
        }

        return ParseStatus.Done;
    }

    private int IndexOfName(ReadOnlySpan<char> name, bool ignoreCase)
    {
        StringComparison comparison = ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;
        for (int index = 0; index < Names.Length; index++)
        {
            if (name.Length == Names[index].Length && name.Equals(Names[index], comparison))
            {
                return index;
            }
        }

        return -1;
    }

    private string Digits(ulong bits) => IsSigned ? Extend(bits).ToString() : bits.ToString();

    // The largest members are taken first, so that a combination hides its parts.
    private string FlagNames(ulong bits)
    {
        string text = null;
        for (int index = Values.Length - 1; index >= 0 && Values[index] != 0; index--)
        {
            if ((bits & Values[index]) == Values[index])
            {
                bits -= Values[index];
                text = text == null ? Names[index] : Names[index] + ", " + text;
            }
        }

        return bits == 0 ? text : null;
    }
}
