namespace System;

/// <summary>The base of all delegate types.</summary>
public abstract class MulticastDelegate : Delegate
{
    internal MulticastDelegate()
    {
    }

    public static bool operator ==(MulticastDelegate d1, MulticastDelegate d2) => (Delegate)d1 == (Delegate)d2;

    public static bool operator !=(MulticastDelegate d1, MulticastDelegate d2) => (Delegate)d1 != (Delegate)d2;

    public sealed override bool Equals(object obj) => base.Equals(obj);

    public sealed override int GetHashCode() => base.GetHashCode();
}
