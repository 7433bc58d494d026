namespace System.Runtime.InteropServices;

/// <summary>Says how native code calls a delegate.</summary>
[AttributeUsage(AttributeTargets.Delegate, Inherited = false)]
public sealed class UnmanagedFunctionPointerAttribute(CallingConvention callingConvention) : Attribute
{
    public CharSet CharSet;

    public CallingConvention CallingConvention => callingConvention;
}
