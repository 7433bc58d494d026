namespace Claret;

/// <summary>The base of the host's classes that keep state outside the managed heap.</summary>
public abstract class NativeObject : System.Runtime.IUnique
{
    // The host reads this as the object's first field. Being the core library's, no script can reach it.
    private nint state;

    internal NativeObject()
    {
    }
}
