namespace System.Runtime.InteropServices;

/// <summary>Views plain data as other plain data. What could forge a reference is internal.</summary>
public static class MemoryMarshal
{
    public static Span<byte> AsBytes<T>(Span<T> span) where T : struct => Cast<T, byte>(span);

    public static ReadOnlySpan<byte> AsBytes<T>(ReadOnlySpan<T> span) where T : struct => Cast<T, byte>(span);

    public static Span<TTo> Cast<TFrom, TTo>(Span<TFrom> span) where TFrom : struct where TTo : struct =>
        new Span<TTo>(ref Intrinsic.AsRef<TFrom, TTo>(ref span.first), CastLength<TFrom, TTo>(span.Length));

    public static ReadOnlySpan<TTo> Cast<TFrom, TTo>(ReadOnlySpan<TFrom> span)
        where TFrom : struct where TTo : struct =>
        new ReadOnlySpan<TTo>(ref Intrinsic.AsRef<TFrom, TTo>(ref span.first), CastLength<TFrom, TTo>(span.Length));

    public static ref T AsRef<T>(Span<byte> span) where T : struct =>
        ref Cast<byte, T>(span.Slice(0, Intrinsic.SizeOf<T>()))[0];

    /// <summary>The first element, or for an empty span a reference that stands for none.</summary>
    public static ref T GetReference<T>(Span<T> span) =>
        ref span.IsEmpty ? ref CompilerServices.Unsafe.NullRef<T>() : ref span[0];

    public static ref readonly T GetReference<T>(ReadOnlySpan<T> span) =>
        ref GetReference(new Span<T>(ref span.first, span.Length));

    public static ref T GetArrayDataReference<T>(T[] array) => ref GetReference(Throw.IfNull(array, "array").AsSpan());

    public static T Read<T>(ReadOnlySpan<byte> source) where T : struct =>
        Cast<byte, T>(source.Slice(0, Intrinsic.SizeOf<T>()))[0];

    public static void Write<T>(Span<byte> destination, in T value) where T : struct => AsRef<T>(destination) = value;

    public static bool TryRead<T>(ReadOnlySpan<byte> source, out T value) where T : struct
    {
        bool fits = source.Length >= Intrinsic.SizeOf<T>();
        value = fits ? Read<T>(source) : default;
        return fits;
    }

    public static bool TryWrite<T>(Span<byte> destination, in T value) where T : struct =>
        AsBytes(new ReadOnlySpan<T>(in value)).TryCopyTo(destination);

    /// <summary>Covers one variable. The compiler allows more, where it knows them to be there.</summary>
    public static Span<T> CreateSpan<T>(ref T reference, int length) => CreateSpan(ref reference, length, 1);

    public static ReadOnlySpan<T> CreateReadOnlySpan<T>(ref readonly T reference, int length) =>
        CreateReadOnlySpan(in reference, length, 1);

    internal static Span<T> CreateSpan<T>(ref T reference, int length, int extent) =>
        new Span<T>(ref reference, extent).Slice(0, length);

    internal static ReadOnlySpan<T> CreateReadOnlySpan<T>(ref readonly T reference, int length, int extent) =>
        CreateSpan(ref Intrinsic.Writable(in reference), length, extent);

    internal static void RequirePlain<T>()
    {
        if (Intrinsic.HasReferences<T>())
        {
            Throw.Argument("Cannot use type '" + typeof(T) + "'. Only value types without references are supported.");
        }
    }

    private static int CastLength<TFrom, TTo>(int length)
    {
        RequirePlain<TFrom>();
        RequirePlain<TTo>();
        return checked((int)((long)length * Intrinsic.SizeOf<TFrom>() / Intrinsic.SizeOf<TTo>()));
    }
}
