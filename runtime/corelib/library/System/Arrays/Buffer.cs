using System.Runtime;

namespace System;

/// <summary>Treats arrays of primitives as bytes.</summary>
public static class Buffer
{
    public static int ByteLength(Array array) => BytesOf(array, "array").Length;

    public static byte GetByte(Array array, int index) => BytesOf(array, "array").Slice(index, 1)[0];

    public static void SetByte(Array array, int index, byte value) =>
        BytesOf(array, "array").Slice(index, 1)[0] = value;

    public static void BlockCopy(Array src, int srcOffset, Array dst, int dstOffset, int count)
    {
        Span<byte> source = BytesOf(src, "src");
        Span<byte> destination = BytesOf(dst, "dst");
        Throw.IfNotRange(srcOffset, count, source.Length);
        Throw.IfNotRange(dstOffset, count, destination.Length);
        source.Slice(srcOffset, count).CopyTo(destination.Slice(dstOffset));
    }

    private static Span<byte> BytesOf(Array array, string name)
    {
        if (Throw.IfNull(array, name) is byte[] bytes)
        {
            return bytes;
        }

        Type element = array.GetType().GetElementType();
        if (!element.IsPrimitive && !element.IsEnum)
        {
            Throw.Argument("Object must be an array of primitives.", name);
        }

        return new Span<byte>(ref array.Bytes(0), checked(array.Length * TypeFacts.SizeOf(element)));
    }
}
