namespace System.Reflection;

/// <summary>Only the default rules of binding exist, so a binder is always null.</summary>
public abstract class Binder
{
    internal Binder()
    {
    }
}
