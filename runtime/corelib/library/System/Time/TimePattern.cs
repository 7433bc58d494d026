using System.Runtime.CompilerServices;
using System.Text;

namespace System;

/// <summary>A part of the custom format of a date or a duration: a run of one letter, or else text.</summary>
internal readonly record struct TimePart(char Letter, int Count, string Text, bool IsQuoted)
{
    public void WriteText(ref TextBuffer text)
    {
        if (Text is [char only])
        {
            text.Append(only);
        }
        else
        {
            text.Append(Text);
        }
    }
}

/// <summary>Takes apart custom formats, and writes the numbers in them.</summary>
internal sealed class TimePattern
{
    private const int FractionDigits = 7;
    private const int Places = 64;

    // A program uses few formats, again and again. A few of its characters choose the place of each.
    private static readonly TimePattern[] Recent = new TimePattern[Places];

    private readonly string format;
    private readonly string letters;
    private readonly TimePart[] parts;

    private TimePattern(string format, string letters)
    {
        (this.format, this.letters) = (format, letters);
        var found = new Collections.Generic.List<TimePart>();
        for (int position = 0; position < format.Length;)
        {
            char first = format[position++];
            if (first != '%')
            {
                found.Add(Read(first, ref position));
            }
        }

        parts = found.ToArray();
    }

    /// <summary>The parts of a format in which some letters stand for fields.</summary>
    public static TimePart[] PartsOf(string format, string letters)
    {
        uint hash = format == "" ? 0 : (uint)(format.Length + 3 * format[0] + 5 * format[format.Length / 2]);
        ref TimePattern slot = ref Recent[hash % Places];
        return (slot is { } known && known.format == format && (object)known.letters == letters
            ? known
            : slot = new TimePattern(format, letters)).parts;
    }

    /// <summary>Whether a format is one of some standard letters, or a custom one whose quotes all end.</summary>
    public static bool IsValid(string format, string standardLetters)
    {
        if (format is not { Length: > 1 })
        {
            return format is [char letter] && standardLetters.Contains(letter);
        }

        int position = 0;
        while (format.AsSpan(position).IndexOfAny('\\', '\'', '"') is >= 0 and int skipped)
        {
            position += skipped + 1;
            position = format[position - 1] == '\\' ? position + 1 : format.IndexOf(format[position - 1], position) + 1;
            if (position == 0 || position > format.Length)
            {
                return false;
            }
        }

        return true;
    }

    public static FormatException Malformed() => new FormatException("Input string was not in a correct format.");

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void WritePadded(ref TextBuffer text, int value, int width)
    {
        if (width == 2 && (uint)value < 100)
        {
            Span<char> pair = text.Extend(2);
            (pair[0], pair[1]) = ((char)('0' + (uint)value / 10), (char)('0' + (uint)value % 10));
        }
        else
        {
            text.AppendPadded(value, width);
        }
    }

    /// <summary>Writes the first digits of a fraction of a second. <c>F</c> leaves out the zeros at its end.</summary>
    public static void WriteFraction(ref TextBuffer text, int ticks, TimePart part)
    {
        int start = text.Length;
        int count = part.Count <= FractionDigits ? part.Count : throw Malformed();
        NumberFormatting.WriteInteger(ticks, text.Extend(FractionDigits));
        while (part.Letter == 'F' && count > 0 && text.AsSpan()[start + count - 1] == '0')
        {
            count--;
        }

        text.Truncate(start + count);
    }

    private TimePart Read(char first, ref int position)
    {
        int start = position;
        if (first is '\\' or '\'' or '"')
        {
            int end = first == '\\' ? start + 1 : format.IndexOf(first, start);
            position = first == '\\' ? end : end + 1;
            string text = (uint)end <= (uint)format.Length ? format[start..end] : throw Malformed();
            return new TimePart('\0', 0, text, true);
        }

        bool isField = letters.Contains(first);
        while (isField && position < format.Length && format[position] == first)
        {
            position++;
        }

        return new TimePart(isField ? first : '\0', position - start + 1, isField ? null : first.ToString(), false);
    }
}
