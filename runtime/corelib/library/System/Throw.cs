namespace System;

/// <summary>Checks arguments, and throws from methods of its own so that callers stay small enough to inline.</summary>
internal static class Throw
{
    public static T IfNull<T>(T value, string name)
    {
        if (value == null)
        {
            ArgumentNull(name);
        }

        return value;
    }

    public static void IfNegative(int value, string name)
    {
        if (value < 0)
        {
            ArgumentOutOfRangeException.Refuse(value, name, "be a non-negative value");
        }
    }

    /// <summary>As <see cref="IfNegative"/>, in the words that arrays and lists use.</summary>
    public static void IfNotCount(int value, string name)
    {
        if (value < 0)
        {
            Negative(name);
        }
    }

    /// <summary>Requires the position of an element.</summary>
    public static void IfNotIndex(int index, int length, string name)
    {
        if ((uint)index >= (uint)length)
        {
            NotIndex(name);
        }
    }

    /// <summary>Requires the position of an element, or the end.</summary>
    public static void IfNotPosition(int index, int length, string name)
    {
        if ((uint)index > (uint)length)
        {
            NotPosition(name);
        }
    }

    /// <summary>Requires a range of a collection; one that only runs past the end is a plain argument error.</summary>
    public static void IfNotRange(int index, int count, int length)
    {
        if (!IsRange(index, count, length))
        {
            NotRange(index, count);
        }
    }

    /// <summary>Requires a range to search or edit; any other is out of range.</summary>
    public static void IfNotWindow(int startIndex, int count, int length)
    {
        if (!IsRange(startIndex, count, length))
        {
            IfNotPosition(startIndex, length, "startIndex");
            OutOfRange(
                "count",
                "Count must be positive and count must refer to a location within the string/array/collection.");
        }
    }

    /// <summary>A range of an array that an argument gives with an index and a count.</summary>
    public static Span<T> IfNotPart<T>(T[] array, int index, int count, string name)
    {
        if (!IsRange(index, count, IfNull(array, name).Length))
        {
            IfNegative(index, "index");
            IfNegative(count, "count");
            OutOfRange(name, "Index and count must refer to a location within the buffer.");
        }

        return array.AsSpan(index, count);
    }

    public static bool IsRange(int start, int count, int length) => (ulong)(uint)start + (uint)count <= (uint)length;

    /// <summary>The end of <c>CompareTo(object)</c> for a value of another type: only null can be compared.</summary>
    public static int UnlessNull(object other, string typeName) =>
        other == null ? 1 : throw new ArgumentException("Object must be of type " + typeName + ".");

    public static void Argument(string message, string name = null) => throw new ArgumentException(message, name);

    public static void ArgumentNull(string name) => throw new ArgumentNullException(name);

    public static void OutOfRange() => throw new ArgumentOutOfRangeException();

    public static void OutOfRange(string name, string message) => throw new ArgumentOutOfRangeException(name, message);

    public static void Negative(string name) =>
        throw new ArgumentOutOfRangeException(name, "Non-negative number required.");

    public static void Format(string message) => throw new FormatException(message);

    public static void InvalidOperation(string message) => throw new InvalidOperationException(message);

    public static void Overflow(string message) => throw new OverflowException(message);

    public static void DestinationTooShort() => throw TooShort();

    public static ArgumentException TooShort() => new ArgumentException("Destination is too short.", "destination");

    public static void CollectionModified() =>
        throw new InvalidOperationException("Collection was modified; enumeration operation may not execute.");

    public static void MinAboveMax(object min, object max) =>
        throw new ArgumentException("'" + min + "' cannot be greater than " + max + ".");

    public static void UnknownRounding(MidpointRounding mode) => throw new ArgumentException(
        "The value '" + mode + "' is not valid for this usage of the type MidpointRounding.", "mode");

    public static NotSupportedException ReadOnly() => new NotSupportedException("Collection is read-only.");

    public static NotSupportedException FixedSize() => new NotSupportedException("Collection was of a fixed size.");

    public static Exception TooLargeFor(Type type)
    {
        string name = type == typeof(byte) ? "an unsigned byte"
            : type == typeof(sbyte) ? "a signed byte"
            : type == typeof(char) ? "a character"
            : (type.Name[0] == 'I' ? "an " : "a ") + type.Name;
        return new OverflowException("Value was either too large or too small for " + name + ".");
    }

    private static void NotIndex(string name) => throw new ArgumentOutOfRangeException(
        name, "Index was out of range. Must be non-negative and less than the size of the collection.");

    private static void NotPosition(string name) => throw new ArgumentOutOfRangeException(
        name, "Index was out of range. Must be non-negative and less than or equal to the size of the collection.");

    private static void NotRange(int index, int count)
    {
        IfNotCount(index, "index");
        IfNotCount(count, "count");
        throw new ArgumentException(
            "Offset and length were out of bounds for the array or count is greater than the number of elements from "
            + "index to the end of the source collection.");
    }
}
