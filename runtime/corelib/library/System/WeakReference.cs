using System.Runtime;
using System.Runtime.InteropServices;

namespace System;

/// <summary>A reference that does not keep its target alive.</summary>
public class WeakReference
{
    private readonly long handle;

    public WeakReference(object target) : this(target, false)
    {
    }

    public WeakReference(object target, bool trackResurrection)
    {
        TrackResurrection = trackResurrection;
        handle = Handles.Create(trackResurrection ? GCHandleType.WeakTrackResurrection : GCHandleType.Weak, target, null, this);
    }

    public virtual bool IsAlive => Target != null;

    public virtual bool TrackResurrection { get; }

    public virtual object Target
    {
        get
        {
            object target = Handles.Target(handle);
            Intrinsic.KeepAlive(this);
            return target;
        }
        set => Handles.SetTarget(handle, value);
    }
}
