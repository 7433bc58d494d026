using System.Globalization;
using System.Runtime;

namespace System;

/// <summary>Converts between the basic types, rounding to even and refusing what does not fit.</summary>
public static partial class Convert
{
    public static string ToString(string value) => value;

    public static string ToString(object value) => ToString(value, null);

    public static string ToString(object value, IFormatProvider provider) =>
        value is IConvertible convertible ? convertible.ToString(provider)
        : value is IFormattable formattable ? formattable.ToString(null, provider)
        : value == null ? "" : value.ToString();

    public static string ToString(byte value, int toBase) => ToBase(value, toBase);
    public static string ToString(short value, int toBase) => ToBase(value, toBase);
    public static string ToString(int value, int toBase) => ToBase(value, toBase);
    public static string ToString(long value, int toBase) => ToBase(value, toBase);

    public static TypeCode GetTypeCode(object value) =>
        value is IConvertible convertible ? convertible.GetTypeCode()
            : value == null ? TypeCode.Empty
            : TypeCode.Object;

    public static object ChangeType(object value, Type conversionType) => ChangeType(value, conversionType, null);

    public static object ChangeType(object value, TypeCode typeCode, IFormatProvider provider = null) =>
        value == null && typeCode is TypeCode.Empty or TypeCode.Object ? null : ChangeType(
            value,
            Array.Find(BasicTypes(), type => Type.GetTypeCode(type) == typeCode)
                ?? throw new InvalidCastException($"Object cannot be cast to {typeCode}."),
            provider);

    public static readonly object DBNull = System.DBNull.Value;

    public static bool IsDBNull(object value) => value is System.DBNull;

    public static object ChangeType(object value, Type conversionType, IFormatProvider provider)
    {
        Throw.IfNull(conversionType, "conversionType");
        if (value is IConvertible convertible)
        {
            return ToBasicType(convertible, conversionType, provider) ?? convertible.ToType(conversionType, provider);
        }

        if (value == null ? conversionType.IsValueType : value.GetType() != conversionType)
        {
            throw new InvalidCastException(
                value == null
                    ? "Null object cannot be converted to a value type."
                    : "Object must implement IConvertible.");
        }

        return value;
    }

    internal static object ToType(IConvertible value, Type type, IFormatProvider provider) =>
        value.GetType() == Throw.IfNull(type, "type") ? value
        : ToBasicType(value, type, provider) ?? throw InvalidCast(value.GetType().FullName, type.FullName);

    internal static TTo To<TFrom, TTo>(TFrom value, IFormatProvider provider)
    {
        if (typeof(TFrom) == typeof(TTo))
        {
            return (TTo)(object)value;
        }

        if (typeof(TFrom) == typeof(string))
        {
            return FromString<TTo>((string)(object)value, provider);
        }

        if (!Converts<TFrom, TTo>() || !Converts<TTo, TFrom>())
        {
            throw InvalidCast(typeof(TFrom).Name, typeof(TTo).Name);
        }

        if (typeof(TTo) == typeof(bool))
        {
            return Intrinsic.FromInt64<TTo>(Collections.Generic.Equality.AreEqual(value, default) ? 0 : 1);
        }

        return Intrinsic.IsIntegral<TTo>() ? ToInteger<TFrom, TTo>(value) : ToFraction<TFrom, TTo>(value);
    }

    /// <summary>Converts to a primitive integer, or throws an exception that names it.</summary>
    internal static T Narrow<T>(Int128 value) =>
        value >= NumberConversion.Least<T>() && value <= NumberConversion.Greatest<T>()
        ? Intrinsic.FromInt64<T>((long)value)
        : throw Throw.TooLargeFor(typeof(T));

    // A char converts only to and from integers, and a date to and from nothing.
    private static bool Converts<T, TOther>() => typeof(T) == typeof(char)
        ? Intrinsic.IsIntegral<TOther>() && typeof(TOther) != typeof(bool)
        : Intrinsic.IsIntegral<T>() || NumberConversion.IsFloat<T>() || typeof(T) == typeof(decimal);

    private static TTo ToInteger<TFrom, TTo>(TFrom value)
    {
        if (Intrinsic.IsIntegral<TFrom>())
        {
            return NumberConversion.Fits<TFrom, TTo>(value)
                ? Intrinsic.FromInt64<TTo>(Intrinsic.ToInt64(value))
                : throw Throw.TooLargeFor(typeof(TTo));
        }

        if (typeof(TFrom) == typeof(decimal))
        {
            return Narrow<TTo>(decimal.Round((decimal)(object)value).Whole);
        }

        double whole = Math.Round(NumberConversion.ToDouble(value));
        return whole >= long.MinValue && whole < 0 ? ToInteger<long, TTo>((long)whole)
            : whole >= 0 && whole < ulong.MaxValue ? ToInteger<ulong, TTo>((ulong)whole)
            : throw Throw.TooLargeFor(typeof(TTo));
    }

    private static TTo ToFraction<TFrom, TTo>(TFrom value)
    {
        if (typeof(TTo) == typeof(decimal) && Intrinsic.IsIntegral<TFrom>())
        {
            long bits = Intrinsic.ToInt64(value);
            return (TTo)(object)(Intrinsic.IsSigned<TFrom>() ? new decimal(bits) : new decimal((ulong)bits));
        }

        NumberConversion.TryConvert(value, OutOfRange.Throw, out TTo result);
        return result;
    }

    private static T FromString<T>(string text, IFormatProvider provider) =>
        typeof(T) == typeof(bool) ? (T)(object)bool.Parse(text)
        : typeof(T) == typeof(char) ? (T)(object)char.Parse(text)
        : Intrinsic.IsIntegral<T>() ? NumberParsing.Parse<T>(text, NumberStyles.Integer, provider)
        : NumberConversion.IsFloat<T>()
            ? NumberParsing.Parse<T>(text, NumberStyles.Float | NumberStyles.AllowThousands, provider)
        : typeof(T) == typeof(decimal) ? NumberParsing.Parse<T>(text, NumberStyles.Number, provider)
        : (T)(object)DateTime.Parse(text, provider);

    private static Type[] BasicTypes() =>
    [
        typeof(object), typeof(bool), typeof(char), typeof(sbyte), typeof(byte), typeof(short), typeof(ushort),
        typeof(int), typeof(uint), typeof(long), typeof(ulong), typeof(float), typeof(double), typeof(decimal),
        typeof(DateTime), typeof(string),
    ];

    private static object ToBasicType(IConvertible value, Type type, IFormatProvider provider) =>
        type == typeof(bool) ? value.ToBoolean(provider)
        : type == typeof(char) ? value.ToChar(provider)
        : type == typeof(sbyte) ? value.ToSByte(provider)
        : type == typeof(byte) ? value.ToByte(provider)
        : type == typeof(short) ? value.ToInt16(provider)
        : type == typeof(ushort) ? value.ToUInt16(provider)
        : type == typeof(int) ? value.ToInt32(provider)
        : type == typeof(uint) ? value.ToUInt32(provider)
        : type == typeof(long) ? value.ToInt64(provider)
        : type == typeof(ulong) ? value.ToUInt64(provider)
        : type == typeof(float) ? value.ToSingle(provider)
        : type == typeof(double) ? value.ToDouble(provider)
        : type == typeof(decimal) ? value.ToDecimal(provider)
        : type == typeof(DateTime) ? value.ToDateTime(provider)
        : type == typeof(string) ? value.ToString(provider)
        : type == typeof(object) ? (object)value
        : null;

    private static InvalidCastException InvalidCast(string from, string to) =>
        new InvalidCastException("Invalid cast from '" + from + "' to '" + to + "'.");

    private static void RequireBase(int radix)
    {
        if (radix != 2 && radix != 8 && radix != 10 && radix != 16)
        {
            Throw.Argument("Invalid Base.");
        }
    }

    private static string ToBase<T>(T value, int radix)
    {
        RequireBase(radix);
        if (radix == 10)
        {
            return NumberFormatting.ToString(value);
        }

        ulong bits = (ulong)Intrinsic.ToInt64(value) & AllBits<T>();
        int width = Intrinsic.TrailingZeroCount(radix);
        string text = Intrinsic.NewString(Numerics.BitOperations.Log2(bits) / width + 1);
        for (int index = text.Length - 1; index >= 0; index--, bits >>= width)
        {
            text.Unpublished[index] = "0123456789abcdef"[(int)bits & (radix - 1)];
        }

        return text;
    }

    private static ulong AllBits<T>() => ulong.MaxValue >> (64 - 8 * Intrinsic.SizeOf<T>());

    private static T FromBase<T>(string text, int radix)
    {
        RequireBase(radix);
        if (text == null || radix == 10)
        {
            return text == null ? default : NumberParsing.Parse<T>(text, NumberStyles.AllowLeadingSign, null);
        }

        if (text.StartsWith('-'))
        {
            Throw.Argument("String cannot contain a minus sign if the base is not 10.");
        }

        int start = text.StartsWith('+') ? 1 : 0;
        start += radix == 16 && text.AsSpan(start).StartsWith("0x", StringComparison.OrdinalIgnoreCase) ? 2 : 0;
        int width = Intrinsic.TrailingZeroCount(radix);
        ulong bits = 0;
        for (int index = start; index == start || index < text.Length; index++)
        {
            int digit = index < text.Length ? HexDigit(text[index]) : -1;
            if ((uint)digit >= (uint)radix)
            {
                Throw.Format(index == start
                    ? "Could not find any recognizable digits."
                    : "Additional non-parsable characters are at the end of the string.");
            }

            bits = bits <= AllBits<T>() >> width ? bits << width | (uint)digit : throw Throw.TooLargeFor(typeof(T));
        }

        return Intrinsic.FromInt64<T>((long)bits);
    }
}
