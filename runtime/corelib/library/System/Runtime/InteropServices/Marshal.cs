using System.Text;

namespace System.Runtime.InteropServices;

/// <summary>Memory outside the heap. Whatever takes or makes an address needs the native libraries grant.</summary>
public static class Marshal
{
    public static extern int GetLastPInvokeError();

    public static int GetLastWin32Error() => GetLastPInvokeError();

    public static int SizeOf<T>()
    {
        MemoryMarshal.RequirePlain<T>();
        return Intrinsic.SizeOf<T>();
    }

    public static int SizeOf<T>(T structure) => SizeOf<T>();

    public static nint AllocHGlobal(int cb) => AllocHGlobal((nint)cb);

    public static nint AllocHGlobal(nint cb)
    {
        RequireGrant();
        return Allocate(cb) is not 0 and var address ? address : throw new OutOfMemoryException();
    }

    public static void FreeHGlobal(nint hglobal)
    {
        RequireGrant();
        Free(hglobal);
    }

    public static byte ReadByte(nint ptr, int ofs = 0) => At<byte>(ptr + ofs, 1)[0];

    public static short ReadInt16(nint ptr, int ofs = 0) => At<short>(ptr + ofs, 1)[0];

    public static int ReadInt32(nint ptr, int ofs = 0) => At<int>(ptr + ofs, 1)[0];

    public static long ReadInt64(nint ptr, int ofs = 0) => At<long>(ptr + ofs, 1)[0];

    public static nint ReadIntPtr(nint ptr, int ofs = 0) => At<nint>(ptr + ofs, 1)[0];

    public static void WriteByte(nint ptr, int ofs, byte val) => At<byte>(ptr + ofs, 1)[0] = val;

    public static void WriteByte(nint ptr, byte val) => WriteByte(ptr, 0, val);

    public static void WriteInt16(nint ptr, int ofs, short val) => At<short>(ptr + ofs, 1)[0] = val;

    public static void WriteInt16(nint ptr, short val) => WriteInt16(ptr, 0, val);

    public static void WriteInt32(nint ptr, int ofs, int val) => At<int>(ptr + ofs, 1)[0] = val;

    public static void WriteInt32(nint ptr, int val) => WriteInt32(ptr, 0, val);

    public static void WriteInt64(nint ptr, int ofs, long val) => At<long>(ptr + ofs, 1)[0] = val;

    public static void WriteInt64(nint ptr, long val) => WriteInt64(ptr, 0, val);

    public static void WriteIntPtr(nint ptr, int ofs, nint val) => At<nint>(ptr + ofs, 1)[0] = val;

    public static void WriteIntPtr(nint ptr, nint val) => WriteIntPtr(ptr, 0, val);

    public static T PtrToStructure<T>(nint ptr) => At<T>(ptr, 1)[0];

    public static void StructureToPtr<T>(T structure, nint ptr, bool fDeleteOld) => At<T>(ptr, 1)[0] = structure;

    public static void Copy<T>(T[] source, int startIndex, nint destination, int length) =>
        source.AsSpan(startIndex, length).CopyTo(At<T>(destination, length));

    public static void Copy<T>(nint source, T[] destination, int startIndex, int length) =>
        At<T>(source, length).CopyTo(destination.AsSpan(startIndex, length));

    public static string PtrToStringUTF8(nint ptr) => ptr == 0 ? null : PtrToStringUTF8(ptr, LengthOf<byte>(ptr));

    public static string PtrToStringUTF8(nint ptr, int byteLen) => Encoding.UTF8.GetString(At<byte>(ptr, byteLen));

    public static string PtrToStringAnsi(nint ptr) => PtrToStringUTF8(ptr);

    public static string PtrToStringAnsi(nint ptr, int len) => PtrToStringUTF8(ptr, len);

    public static string PtrToStringUni(nint ptr) => ptr == 0 ? null : PtrToStringUni(ptr, LengthOf<char>(ptr));

    public static string PtrToStringUni(nint ptr, int len) => new(At<char>(ptr, len));

    public static nint StringToHGlobalAnsi(string s)
    {
        if (s == null)
        {
            return 0;
        }

        byte[] bytes = Encoding.UTF8.GetBytes(s + "\0");
        nint address = AllocHGlobal(bytes.Length);
        Copy(bytes, 0, address, bytes.Length);
        return address;
    }

    private static Span<T> At<T>(nint address, int length)
    {
        RequireGrant();
        MemoryMarshal.RequirePlain<T>();
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        return address != 0
            ? new Span<T>(ref Intrinsic.AtAddress<T>(address), length)
            : throw new ArgumentNullException("ptr");
    }

    /// <summary>Reads one element at a time, since nothing may lie beyond the zero.</summary>
    private static int LengthOf<T>(nint address) where T : IEquatable<T>
    {
        Span<T> text = At<T>(address, int.MaxValue);
        int length = 0;
        while (!text[length].Equals(default(T)))
        {
            length++;
        }

        return length;
    }

    private static extern void RequireGrant();

    private static extern nint Allocate(nint bytes);

    private static extern void Free(nint address);
}
