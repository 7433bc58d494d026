using System.Runtime;

namespace System;

/// <summary>The base of all enums.</summary>
public abstract partial class Enum : ValueType, IComparable, ISpanFormattable
{
    private EnumInfo Info => EnumInfo.Of(GetType());

    // A box has room for eight bytes, and those beyond the value are zero.
    private ulong Bits => Intrinsic.AsRef<byte, ulong>(ref Intrinsic.ObjectData(this));

    public bool HasFlag(Enum flag)
    {
        if (Intrinsic.TypeIdOf(Throw.IfNull(flag, "flag")) != Intrinsic.TypeIdOf(this))
        {
            ThrowMismatch(flag, GetType());
        }

        return (Bits & flag.Bits) == flag.Bits;
    }

    public override bool Equals(object obj) =>
        obj != null && Intrinsic.TypeIdOf(obj) == Intrinsic.TypeIdOf(this) && Intrinsic.As<Enum>(obj).Bits == Bits;

    public override int GetHashCode() => Info.Size == 8 ? Bits.GetHashCode() : (int)Info.Extend(Bits);

    public int CompareTo(object target)
    {
        if (target == null)
        {
            return 1;
        }

        if (target.GetType() != GetType())
        {
            ThrowMismatch(target, GetType());
        }

        ulong other = ((Enum)target).Bits;
        return Info.IsSigned ? Info.Extend(Bits).CompareTo(Info.Extend(other)) : Bits.CompareTo(other);
    }

    public override string ToString() => Info.ToString(Bits, Info.IsFlags);

    public string ToString(string format) => Info.Format(Bits, format);

    public string ToString(IFormatProvider provider) => ToString();

    public string ToString(string format, IFormatProvider provider) => Info.Format(Bits, format);

    bool ISpanFormattable.TryFormat(
        Span<char> destination, out int charsWritten, ReadOnlySpan<char> format, IFormatProvider provider) =>
        ToString(format.ToString()).TryCopyTo(destination, out charsWritten);

    public static Type GetUnderlyingType(Type enumType) => EnumInfo.Of(enumType).Underlying;

    public static string Format(Type enumType, object value, string format) =>
        EnumInfo.Of(enumType).Format(BitsOf(enumType, value), Throw.IfNull(format, "format"));

    public static bool TryFormat<TEnum>(
        TEnum value, Span<char> destination, out int charsWritten, ReadOnlySpan<char> format = default)
        where TEnum : struct =>
        ((Enum)(object)value).ToString(format.ToString()).TryCopyTo(destination, out charsWritten);

    public static string GetName<TEnum>(TEnum value) where TEnum : struct, Enum =>
        EnumInfo.Of(typeof(TEnum)).NameOf((ulong)Intrinsic.ToInt64(value));

    public static string GetName(Type enumType, object value) => EnumInfo.Of(enumType).NameOf(BitsOf(value));

    public static string[] GetNames<TEnum>() where TEnum : struct, Enum => GetNames(typeof(TEnum));

    public static string[] GetNames(Type enumType) => (string[])EnumInfo.Of(enumType).Names.Clone();

    public static TEnum[] GetValues<TEnum>() where TEnum : struct, Enum
    {
        ulong[] values = EnumInfo.Of(typeof(TEnum)).Values;
        var result = new TEnum[values.Length];
        for (int index = 0; index < result.Length; index++)
        {
            result[index] = Intrinsic.FromInt64<TEnum>((long)values[index]);
        }

        return result;
    }

    public static Array GetValues(Type enumType) => ValuesAs(enumType, enumType);

    public static Array GetValuesAsUnderlyingType(Type enumType) => ValuesAs(enumType, GetUnderlyingType(enumType));

    public static Array GetValuesAsUnderlyingType<TEnum>() where TEnum : struct, Enum =>
        GetValuesAsUnderlyingType(typeof(TEnum));

    public static bool IsDefined<TEnum>(TEnum value) where TEnum : struct, Enum => GetName(value) != null;

    public static bool IsDefined(Type enumType, object value) =>
        value is string name ? Array.IndexOf(EnumInfo.Of(enumType).Names, name) >= 0 : GetName(enumType, value) != null;

    public static object ToObject(Type enumType, object value) => ToObject(enumType, (long)BitsOf(value));

    public static object ToObject(Type enumType, long value) => Box(EnumInfo.Of(enumType).Type, (ulong)value);

    public static TEnum Parse<TEnum>(string value) where TEnum : struct => Parse<TEnum>(value, false);

    public static TEnum Parse<TEnum>(string value, bool ignoreCase) where TEnum : struct =>
        Parse<TEnum>(Throw.IfNull(value, "value").AsSpan(), ignoreCase);

    public static TEnum Parse<TEnum>(ReadOnlySpan<char> value, bool ignoreCase = false) where TEnum : struct =>
        TryParse(value, ignoreCase, out TEnum result) ? result : (TEnum)Parse(typeof(TEnum), value, ignoreCase);

    public static object Parse(Type enumType, string value, bool ignoreCase = false) =>
        Parse(enumType, Throw.IfNull(value, "value").AsSpan(), ignoreCase);

    public static object Parse(Type enumType, ReadOnlySpan<char> value, bool ignoreCase = false)
    {
        ParseStatus status = EnumInfo.Of(enumType).Read(value, ignoreCase, out ulong bits);
        return status == ParseStatus.Done ? Box(enumType, bits)
            : status == ParseStatus.Overflow ? throw Throw.TooLargeFor(GetUnderlyingType(enumType))
            : value.IsWhiteSpace()
                ? throw new ArgumentException("Must specify valid information for parsing in the string.", "value")
            : throw new ArgumentException("Requested value '" + value.ToString() + "' was not found.");
    }

    public static bool TryParse<TEnum>(string value, out TEnum result) where TEnum : struct =>
        TryParse(value.AsSpan(), false, out result);

    public static bool TryParse<TEnum>(string value, bool ignoreCase, out TEnum result) where TEnum : struct =>
        TryParse(value.AsSpan(), ignoreCase, out result);

    public static bool TryParse<TEnum>(ReadOnlySpan<char> value, out TEnum result) where TEnum : struct =>
        TryParse(value, false, out result);

    public static bool TryParse<TEnum>(ReadOnlySpan<char> value, bool ignoreCase, out TEnum result) where TEnum : struct
    {
        bool isValid = EnumInfo.Of(typeof(TEnum)).Read(value, ignoreCase, out ulong bits) == ParseStatus.Done;
        result = isValid && Intrinsic.IsEnum<TEnum>() ? Intrinsic.FromInt64<TEnum>((long)bits) : default;
        return isValid;
    }

    public static bool TryParse(Type enumType, string value, out object result) =>
        TryParse(enumType, value.AsSpan(), false, out result);

    public static bool TryParse(Type enumType, ReadOnlySpan<char> value, out object result) =>
        TryParse(enumType, value.ToString(), out result);

    public static bool TryParse(Type enumType, string value, bool ignoreCase, out object result) =>
        TryParse(enumType, value.AsSpan(), ignoreCase, out result);

    public static bool TryParse(Type enumType, ReadOnlySpan<char> value, bool ignoreCase, out object result)
    {
        bool isValid = EnumInfo.Of(enumType).Read(value, ignoreCase, out ulong bits) == ParseStatus.Done;
        result = isValid ? Box(enumType, bits) : null;
        return isValid;
    }

    private static object Box(Type type, ulong bits) => TypeFacts.Box(type, ref Intrinsic.AsRef<ulong, byte>(ref bits));

    private static Array ValuesAs(Type enumType, Type elementType)
    {
        ulong[] values = EnumInfo.Of(enumType).Values;
        Array result = Array.CreateInstance(elementType, values.Length);
        for (int index = 0; index < values.Length; index++)
        {
            result.SetValue(Box(elementType, values[index]), index);
        }

        return result;
    }

    private static ulong BitsOf(Type enumType, object value)
    {
        if (value is Enum && value.GetType() != enumType)
        {
            ThrowMismatch(value, enumType);
        }

        return BitsOf(value);
    }

    private static ulong BitsOf(object value)
    {
        TypeCode code = Convert.GetTypeCode(Throw.IfNull(value, "value"));
        if (code < TypeCode.Boolean || code > TypeCode.UInt64)
        {
            Throw.Argument("The value passed in must be an enum base or an underlying type for an enum.", "value");
        }

        return code == TypeCode.UInt64 ? Convert.ToUInt64(value) : (ulong)Convert.ToInt64(value);
    }

    private static void ThrowMismatch(object value, Type type) => throw new ArgumentException(
        "The argument type, '" + value.GetType() + "', is not the same as the enum type '" + type + "'.");
}
