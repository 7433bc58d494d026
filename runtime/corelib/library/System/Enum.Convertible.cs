namespace System;

// An enum converts as its underlying integer does.
public abstract partial class Enum : IConvertible
{
    private IConvertible Number => (IConvertible)Box(Info.Underlying, Bits);

    public TypeCode GetTypeCode() => Number.GetTypeCode();

    bool IConvertible.ToBoolean(IFormatProvider provider) => Number.ToBoolean(provider);
    char IConvertible.ToChar(IFormatProvider provider) => Number.ToChar(provider);
    sbyte IConvertible.ToSByte(IFormatProvider provider) => Number.ToSByte(provider);
    byte IConvertible.ToByte(IFormatProvider provider) => Number.ToByte(provider);
    short IConvertible.ToInt16(IFormatProvider provider) => Number.ToInt16(provider);
    ushort IConvertible.ToUInt16(IFormatProvider provider) => Number.ToUInt16(provider);
    int IConvertible.ToInt32(IFormatProvider provider) => Number.ToInt32(provider);
    uint IConvertible.ToUInt32(IFormatProvider provider) => Number.ToUInt32(provider);
    long IConvertible.ToInt64(IFormatProvider provider) => Number.ToInt64(provider);
    ulong IConvertible.ToUInt64(IFormatProvider provider) => Number.ToUInt64(provider);
    float IConvertible.ToSingle(IFormatProvider provider) => Number.ToSingle(provider);
    double IConvertible.ToDouble(IFormatProvider provider) => Number.ToDouble(provider);
    decimal IConvertible.ToDecimal(IFormatProvider provider) => Number.ToDecimal(provider);
    DateTime IConvertible.ToDateTime(IFormatProvider provider) => Number.ToDateTime(provider);
    object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);
}
