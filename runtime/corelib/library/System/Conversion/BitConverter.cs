using System.Runtime;
using System.Runtime.InteropServices;

namespace System;

/// <summary>Converts between primitives and their bytes.</summary>
public static partial class BitConverter
{
    public static readonly bool IsLittleEndian = true;

    public static long DoubleToInt64Bits(double value) => Intrinsic.BitCast<double, long>(value);
    public static ulong DoubleToUInt64Bits(double value) => Intrinsic.BitCast<double, ulong>(value);
    public static int SingleToInt32Bits(float value) => Intrinsic.BitCast<float, int>(value);
    public static uint SingleToUInt32Bits(float value) => Intrinsic.BitCast<float, uint>(value);
    public static short HalfToInt16Bits(Half value) => Intrinsic.BitCast<Half, short>(value);
    public static ushort HalfToUInt16Bits(Half value) => Intrinsic.BitCast<Half, ushort>(value);
    public static double Int64BitsToDouble(long value) => Intrinsic.BitCast<long, double>(value);
    public static double UInt64BitsToDouble(ulong value) => Intrinsic.BitCast<ulong, double>(value);
    public static float Int32BitsToSingle(int value) => Intrinsic.BitCast<int, float>(value);
    public static float UInt32BitsToSingle(uint value) => Intrinsic.BitCast<uint, float>(value);
    public static Half Int16BitsToHalf(short value) => Intrinsic.BitCast<short, Half>(value);
    public static Half UInt16BitsToHalf(ushort value) => Intrinsic.BitCast<ushort, Half>(value);

    public static byte[] GetBytes(bool value) => new byte[] { value ? (byte)1 : (byte)0 };

    public static bool ToBoolean(ReadOnlySpan<byte> value) => MemoryMarshal.Read<byte>(value) != 0;

    public static bool ToBoolean(byte[] value, int startIndex) => Read<byte>(value, startIndex) != 0;

    public static string ToString(byte[] value) => ToString(value, 0);

    public static string ToString(byte[] value, int startIndex) =>
        ToString(value, startIndex, Throw.IfNull(value, "value").Length - startIndex);

    public static string ToString(byte[] value, int startIndex, int length)
    {
        var text = new Text.TextBuffer();
        foreach (byte item in new ReadOnlySpan<byte>(Throw.IfNull(value, "value"), startIndex, length))
        {
            text.Append(text.Length == 0 ? "" : "-");
            text.AppendFormatted(item, "X2", null);
        }

        return text.ToString();
    }

    private static T Read<T>(byte[] value, int startIndex) where T : struct
    {
        Throw.IfNotIndex(startIndex, Throw.IfNull(value, "value").Length, "startIndex");
        if (!MemoryMarshal.TryRead(value.AsSpan(startIndex), out T result))
        {
            Throw.Argument("The array starting from the specified index is not long enough to read a value of the "
                + "specified type.", "value");
        }

        return result;
    }
}
