using System.Collections.Generic;
using System.Globalization;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace System.Text;

/// <summary>
/// Text that grows at its end: the inside of <see cref="StringBuilder"/>, interpolation and composite formats. A race
/// can set the length apart from the array, so whatever skips a check reads each once.
/// </summary>
internal partial struct TextBuffer
{
    /// <summary>The room to set aside for each value in a format.</summary>
    public const int UsualHoleLength = 12;

    private const int LeastCapacity = 32;

    private char[] chars;
    private int length;

    public TextBuffer(int capacity) => chars = new char[capacity];

    public readonly int Length => length;

    public readonly int Capacity => chars == null ? 0 : chars.Length;

    public readonly Span<char> AsSpan() => new Span<char>(chars, 0, length);

    public override readonly string ToString() => new string(new ReadOnlySpan<char>(chars, 0, length));

    public void Truncate(int newLength) => length = newLength;

    public void Reserve(int capacity)
    {
        if (capacity > Capacity)
        {
            Array.Resize(ref chars, capacity);
        }
    }

    /// <summary>Adds characters for the caller to fill.</summary>
    public Span<char> Extend(int count)
    {
        char[] buffer = chars;
        int start = length;
        if (buffer == null || (ulong)(uint)start + (uint)count > (uint)buffer.Length)
        {
            buffer = Grow(start, count);
        }

        length = start + count;
        return new Span<char>(ref Intrinsic.Add(ref Intrinsic.ArrayData(buffer), start), count);
    }

    public void Append(char value) => Extend(1).first = value;

    public void Append(string value)
    {
        if (value != null)
        {
            Bulk.Move(ref Extend(value.Length).first, ref Intrinsic.StringData(value), value.Length);
        }
    }

    public void Append(scoped ReadOnlySpan<char> value) =>
        Bulk.Move(ref Extend(value.Length).first, ref value.first, value.Length);

    /// <summary>Replaces a range with room for the caller to fill.</summary>
    public Span<char> Splice(int start, int removed, int added)
    {
        int tail = length - start - removed;
        Extend(Math.Max(added - removed, 0));
        Span<char> all = AsSpan();
        all.Slice(start + removed, tail).CopyTo(all.Slice(start + added));
        length = start + added + tail;
        return all.Slice(start, added);
    }

    /// <summary>Pads what was added from <paramref name="start"/>: on its left if the width is positive.</summary>
    public void Align(int start, int width)
    {
        int padding = Math.Abs(width) - (length - start);
        if (padding > 0)
        {
            Splice(width < 0 ? length : start, 0, padding).Fill(' ');
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void AppendFormatted<T>(T value, string format, IFormatProvider provider)
    {
        if (provider != null && provider != (CultureInfo.current ?? CultureInfo.invariant))
        {
            AppendObject(value, format, provider);
        }
        else if (typeof(T) == typeof(string))
        {
            Append((string)(object)value);
        }
        else if (typeof(T) == typeof(char))
        {
            Append(Intrinsic.BitCast<T, char>(value));
        }
        else if (typeof(T) == typeof(bool))
        {
            Append(Intrinsic.BitCast<T, bool>(value) ? "True" : "False");
        }
        else if (Intrinsic.IsEnum<T>())
        {
            Append(EnumInfo.Of(typeof(T)).Format((ulong)Intrinsic.ToInt64(value), format));
        }
        else if (format == null && NumberFormatting.IsPlainInteger(value))
        {
            AppendInteger(Intrinsic.ToInt64(value));
        }
        else if (Intrinsic.IsIntegral<T>() || typeof(T) == typeof(double) || typeof(T) == typeof(float)
            || typeof(T) == typeof(decimal))
        {
            AppendNumber(value, format);
        }
        else
        {
            AppendObject(value, format, null);
        }
    }

    public void AppendJoined<T>(string separator, IEnumerable<T> values)
    {
        string before = null;
        foreach (T value in Throw.IfNull(values, "values"))
        {
            Append(before);
            if (Intrinsic.IsIntegral<T>())
            {
                AppendFormatted(value, null, null);
            }
            else
            {
                Append(value?.ToString());
            }

            before = separator;
        }
    }

    /// <summary>Writes a number that is not negative, after enough zeros to make it so wide.</summary>
    public void AppendPadded(long value, int width) =>
        NumberFormatting.WriteInteger(value, Extend(Math.Max(width, NumberFormatting.LengthOf(value))));

    private void AppendInteger(long value) =>
        NumberFormatting.WriteInteger(value, Extend(NumberFormatting.LengthOf(value)));

    private void AppendNumber<T>(T value, string format)
    {
        if (format is ['D', >= '1' and <= '9'] && Intrinsic.IsIntegral<T>() && Intrinsic.ToInt64(value) >= 0)
        {
            AppendPadded(Intrinsic.ToInt64(value), format[1] - '0');
            return;
        }

        int start = length;
        for (int room = Capacity - start; ; length = start)
        {
            Span<char> free = Extend(room);
            int needed = NumberFormatting.Format(value, free, format, null);
            if (needed <= room)
            {
                length = start + needed;
                return;
            }

            room = needed;
        }
    }

    private void AppendObject(object value, string format, IFormatProvider provider)
    {
        if (provider != null && provider.GetFormat(typeof(ICustomFormatter)) is ICustomFormatter custom
            && custom.Format(format, value, provider) is string text)
        {
            Append(text);
        }
        else if (value is string plain)
        {
            Append(plain);
        }
        else if (value is int number && format == null && provider == null && NumberFormatting.IsPlainInteger(number))
        {
            AppendInteger(number);
        }
        else if (value is not IConvertible && value is ISpanFormattable direct)
        {
            AppendWritten(direct, format, provider);
        }
        else if (value is IFormattable formattable)
        {
            Append(formattable.ToString(format, provider));
        }
        else
        {
            Append(value?.ToString());
        }
    }

    // The basic types are left out of this, since their ToString is less to compile and gives the same text.
    private void AppendWritten(ISpanFormattable value, string format, IFormatProvider provider)
    {
        var room = new char[64];
        int written;
        while (!value.TryFormat(room, out written, format, provider))
        {
            room = new char[checked(2 * room.Length)];
        }

        Append(new ReadOnlySpan<char>(room, 0, written));
    }

    private char[] Grow(int start, int count)
    {
        long needed = (long)(uint)start + (uint)count;
        if (needed > Array.MaxLength)
        {
            throw new OutOfMemoryException();
        }

        char[] buffer = chars;
        Array.Resize(
            ref buffer, (int)Math.Max(needed, Math.Min(Math.Max(2L * Capacity, LeastCapacity), Array.MaxLength)));
        return chars = buffer;
    }
}
