namespace System.Runtime.InteropServices;

/// <summary>A reference that lasts until it is freed, and that can pin its target.</summary>
public struct GCHandle : IEquatable<GCHandle>
{
    private long handle;

    public readonly bool IsAllocated => handle != 0;

    public readonly object Target
    {
        get => Handles.Target(Allocated);
        set => Handles.SetTarget(Allocated, Handles.IsPinned(Allocated) ? Pinnable(value) : value);
    }

    /// <summary>A script can give this struct any bits, and the odd handles are the library's.</summary>
    private readonly long Allocated =>
        handle != 0 && handle % 2 == 0 ? handle : throw new InvalidOperationException("Handle is not initialized.");

    public static explicit operator GCHandle(nint value) => FromIntPtr(value);

    public static explicit operator nint(GCHandle value) => ToIntPtr(value);

    public static bool operator ==(GCHandle a, GCHandle b) => a.handle == b.handle;

    public static bool operator !=(GCHandle a, GCHandle b) => a.handle != b.handle;

    public static GCHandle Alloc(object value) => Alloc(value, GCHandleType.Normal);

    public static GCHandle Alloc(object value, GCHandleType type)
    {
        if ((uint)type > (uint)GCHandleType.Pinned)
        {
            Throw.OutOfRange("type", "Enum value was out of legal range.");
        }

        object target = type == GCHandleType.Pinned ? Pinnable(value) : value;
        return new GCHandle { handle = Handles.Create(type, target, null, null) };
    }

    public static GCHandle FromIntPtr(nint value) =>
        new GCHandle { handle = new GCHandle { handle = value }.Allocated };

    public static nint ToIntPtr(GCHandle value) => (nint)value.handle;

    public void Free()
    {
        Handles.Free(Allocated);
        handle = 0;
    }

    public readonly nint AddrOfPinnedObject()
    {
        if (!Handles.IsPinned(Allocated))
        {
            Throw.InvalidOperation("Handle is not pinned.");
        }

        return Handles.Target(handle) switch
        {
            null => 0,
            string text => Intrinsic.AddressOf(in Intrinsic.StringData(text)),
            // Elements follow the length and, past one dimension, a length for each.
            Array array =>
                Intrinsic.AddressOf(in Intrinsic.ObjectData(array)) + 8
                    + (array.Rank == 1 ? 0 : (array.Rank + 1) / 2 * 8),
            var other => Intrinsic.AddressOf(in Intrinsic.ObjectData(other)),
        };
    }

    public readonly bool Equals(GCHandle other) => handle == other.handle;

    public override readonly bool Equals(object o) => o is GCHandle other && Equals(other);

    public override readonly int GetHashCode() => (int)handle;

    private static object Pinnable(object value) =>
        value is Array or ValueType && TypeFacts.HasReferences(value.GetType().GetElementType() ?? value.GetType())
            ? throw new ArgumentException("Object contains references.", "value")
            : value;
}
