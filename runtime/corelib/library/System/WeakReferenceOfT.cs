namespace System;

/// <summary>A typed reference that does not keep its target alive.</summary>
public sealed class WeakReference<T> where T : class
{
    private readonly WeakReference reference;

    public WeakReference(T target) : this(target, false)
    {
    }

    public WeakReference(T target, bool trackResurrection) => reference = new WeakReference(target, trackResurrection);

    public void SetTarget(T target) => reference.Target = target;

    public bool TryGetTarget(out T target) => (target = reference.Target as T) != null;
}
