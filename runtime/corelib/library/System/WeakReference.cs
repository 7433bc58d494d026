using System.Runtime;
using System.Runtime.InteropServices;

namespace System;

/// <summary>A reference that does not keep its target alive.</summary>
public class WeakReference : IUnique
{
    private readonly long handle;
    private readonly nint slot;

    public WeakReference(object target) : this(target, false)
    {
    }

    public WeakReference(object target, bool trackResurrection)
    {
        TrackResurrection = trackResurrection;
        handle = Handles.Create(
            trackResurrection ? GCHandleType.WeakTrackResurrection : GCHandleType.Weak, target, null, this);
        slot = Handles.Slot(handle);
    }

    public virtual bool IsAlive => Target != null;

    public virtual bool TrackResurrection { get; }

    public virtual object Target
    {
        get
        {
            // The slot lasts as long as this object. It is missing if a derived class's constructor did not get here.
            object target = slot == 0 ? null : Intrinsic.VolatileRead(in Intrinsic.AtAddress<object>(slot));
            Intrinsic.KeepAlive(this);
            return target;
        }
        set => Handles.SetTarget(handle, value);
    }
}
