using System.Runtime.InteropServices;

namespace System.Runtime;

/// <summary>The collector's handles, by number. One that was freed, or never made, is empty.</summary>
internal static class Handles
{
    /// <summary>
    /// With a dependent, the handle is weak, and keeps the dependent alive while the target is. With an owner, it is
    /// freed
    /// some time after the owner has died.
    /// </summary>
    public static extern long Create(GCHandleType kind, object target, object dependent, object owner);

    public static extern void Free(long handle);

    public static extern object Target(long handle);

    public static extern object Dependent(long handle);

    /// <summary>The address of the word that holds the target, for reading until the handle is freed.</summary>
    public static extern nint Slot(long handle);

    public static extern void SetTarget(long handle, object target);

    public static extern bool IsPinned(long handle);
}
