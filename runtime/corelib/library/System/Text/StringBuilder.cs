using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Text;

/// <summary>Text that can be changed, kept in one array.</summary>
public sealed partial class StringBuilder
{
    private const int DefaultCapacity = 16;

    private TextBuffer text;

    public StringBuilder() : this(DefaultCapacity)
    {
    }

    public StringBuilder(int capacity)
    {
        Throw.IfNegative(capacity, "capacity");
        text = new TextBuffer(capacity == 0 ? DefaultCapacity : capacity);
    }

    public StringBuilder(string value) : this(value, DefaultCapacity)
    {
    }

    public StringBuilder(string value, int capacity)
        : this(capacity < 0 ? capacity : Math.Max(capacity, value.AsSpan().Length)) => text.Append(value);

    public StringBuilder(string value, int startIndex, int length, int capacity)
        : this(value.AsSpan(startIndex, length).ToString(), capacity)
    {
    }

    public int Length
    {
        get => text.Length;
        set
        {
            Throw.IfNegative(value, "value");
            text.Extend(Math.Max(value - text.Length, 0)).Clear();
            text.Truncate(value);
        }
    }

    public int Capacity
    {
        get => text.Capacity;
        set
        {
            ArgumentOutOfRangeException.ThrowIfLessThan(value, Length, "value");
            text.Reserve(value);
        }
    }

    public int MaxCapacity => int.MaxValue;

    [IndexerName("Chars")]
    public char this[int index]
    {
        get => text.AsSpan()[index];
        set
        {
            Throw.IfNotIndex(index, Length, "index");
            text.AsSpan()[index] = value;
        }
    }

    public int EnsureCapacity(int capacity)
    {
        Throw.IfNegative(capacity, "capacity");
        text.Reserve(capacity);
        return Capacity;
    }

    public StringBuilder Clear()
    {
        text.Truncate(0);
        return this;
    }

    public override string ToString() => text.ToString();

    public string ToString(int startIndex, int length) => new string(Part(startIndex, length));

    public void CopyTo(int sourceIndex, Span<char> destination, int count) =>
        Part(sourceIndex, count).CopyTo(destination);

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) =>
        CopyTo(sourceIndex, Throw.IfNull(destination, "destination").AsSpan(destinationIndex), count);

    public IEnumerable<ReadOnlyMemory<char>> GetChunks() => new[] { ToString().AsMemory() };

    public bool Equals(StringBuilder sb) => sb != null && Equals(sb.text.AsSpan());

    public bool Equals(ReadOnlySpan<char> span) => span.SequenceEqual(text.AsSpan());

    public StringBuilder Append(string value)
    {
        text.Append(value);
        return this;
    }

    public StringBuilder Append(ReadOnlySpan<char> value)
    {
        text.Append(value);
        return this;
    }

    public StringBuilder Append(char value, int repeatCount)
    {
        Throw.IfNegative(repeatCount, "repeatCount");
        text.Extend(repeatCount).Fill(value);
        return this;
    }

    public StringBuilder Append(string value, int startIndex, int count) =>
        count == 0 && startIndex >= 0 ? this : Append(Throw.IfNull(value, "value").AsSpan(startIndex, count));

    public StringBuilder Append(char[] value) => Append(new ReadOnlySpan<char>(value));

    public StringBuilder Append(char[] value, int startIndex, int charCount) =>
        value == null && (startIndex | charCount) == 0
            ? this
            : Append(Throw.IfNotPart(value, startIndex, charCount, "value"));

    public StringBuilder Append(ReadOnlyMemory<char> value) => Append(value.Span);

    public StringBuilder Append(StringBuilder value) => value == null ? this : Append(value, 0, value.Length);

    public StringBuilder Append(StringBuilder value, int startIndex, int count) =>
        Append(Throw.IfNull(value, "value").Part(startIndex, count));

    public StringBuilder Append(object value) => Append(value?.ToString());

    public StringBuilder Append([InterpolatedStringHandlerArgument("")] ref AppendInterpolatedStringHandler handler) =>
        this;

    public StringBuilder Append(
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument("", "provider")] ref AppendInterpolatedStringHandler handler) => this;

    public StringBuilder AppendLine() => Append('\n');

    public StringBuilder AppendLine(string value) => Append(value).Append('\n');

    public StringBuilder AppendLine(
        [InterpolatedStringHandlerArgument("")] ref AppendInterpolatedStringHandler handler) =>
        AppendLine();

    public StringBuilder AppendLine(
        IFormatProvider provider,
        [InterpolatedStringHandlerArgument("", "provider")] ref AppendInterpolatedStringHandler handler) =>
        AppendLine();

    public StringBuilder AppendFormat(string format, object arg0) => AppendFormat(null, format, new object[] { arg0 });

    public StringBuilder AppendFormat(string format, params object[] args) => AppendFormat(null, format, args);

    public StringBuilder AppendFormat(IFormatProvider provider, string format, object arg0) =>
        AppendFormat(provider, format, new object[] { arg0 });

    public StringBuilder AppendFormat(IFormatProvider provider, string format, params object[] args)
    {
        text.AppendComposite(provider, format, args);
        return this;
    }

    public StringBuilder AppendFormat(IFormatProvider provider, CompositeFormat format, params object[] args) =>
        AppendFormat(provider, Throw.IfNull(format, "format").Format, args);

    public StringBuilder AppendJoin(string separator, ReadOnlySpan<string> values) =>
        Append(string.Join(separator, values));

    public StringBuilder AppendJoin(char separator, ReadOnlySpan<string> values) =>
        Append(string.Join(separator, values));

    public StringBuilder AppendJoin(string separator, params string[] values) => AppendJoin<string>(separator, values);

    public StringBuilder AppendJoin(string separator, params object[] values) => AppendJoin<object>(separator, values);

    public StringBuilder AppendJoin(char separator, params string[] values) => AppendJoin<string>(separator, values);

    public StringBuilder AppendJoin(char separator, params object[] values) => AppendJoin<object>(separator, values);

    public StringBuilder AppendJoin<T>(char separator, IEnumerable<T> values) =>
        AppendJoin(separator.ToString(), values);

    public StringBuilder AppendJoin<T>(string separator, IEnumerable<T> values)
    {
        text.AppendJoined(separator, values);
        return this;
    }

    public StringBuilder Insert(int index, string value) => Splice(index, 0, value);

    public StringBuilder Insert(int index, ReadOnlySpan<char> value) => Splice(index, 0, value);

    public StringBuilder Insert(int index, char[] value) => Splice(index, 0, value);

    public StringBuilder Insert(int index, char[] value, int startIndex, int charCount) =>
        Splice(index, 0, value.AsSpan(startIndex, charCount));

    public StringBuilder Insert(int index, object value) => Splice(index, 0, value?.ToString());

    public StringBuilder Insert(int index, string value, int count)
    {
        Throw.IfNegative(count, "count");
        var repeated = new TextBuffer(checked(value.AsSpan().Length * count));
        while (repeated.Length < repeated.Capacity)
        {
            repeated.Append(value);
        }

        return Splice(index, 0, repeated.AsSpan());
    }

    public StringBuilder Remove(int startIndex, int length)
    {
        Throw.IfNegative(length, "length");
        Throw.IfNegative(startIndex, "startIndex");
        Throw.IfNotPosition(length, Math.Max(Length - startIndex, 0), "length");
        return Splice(startIndex, length, default);
    }

    public StringBuilder Replace(char oldChar, char newChar) => Replace(oldChar, newChar, 0, Length);

    public StringBuilder Replace(char oldChar, char newChar, int startIndex, int count)
    {
        Part(startIndex, count).Replace(oldChar, newChar);
        return this;
    }

    public StringBuilder Replace(string oldValue, string newValue) => Replace(oldValue, newValue, 0, Length);

    public StringBuilder Replace(string oldValue, string newValue, int startIndex, int count) =>
        Splice(startIndex, count, ToString(startIndex, count).Replace(oldValue, newValue));

    public StringBuilder Replace(ReadOnlySpan<char> oldValue, ReadOnlySpan<char> newValue) =>
        Replace(oldValue.ToString(), newValue.ToString());

    private StringBuilder Splice(int start, int count, ReadOnlySpan<char> value)
    {
        Throw.IfNotWindow(start, count, Length);
        value.CopyTo(text.Splice(start, count, value.Length));
        return this;
    }

    private Span<char> Part(int start, int count)
    {
        Throw.IfNotWindow(start, count, Length);
        return text.AsSpan().Slice(start, count);
    }
}
