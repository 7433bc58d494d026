namespace System.Runtime.InteropServices;

/// <summary>How a handle holds its target.</summary>
public enum GCHandleType
{
    Weak,
    WeakTrackResurrection,
    Normal,
    Pinned,
}
