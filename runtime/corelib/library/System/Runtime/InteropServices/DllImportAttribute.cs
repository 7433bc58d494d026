namespace System.Runtime.InteropServices;

/// <summary>Says which function of a native library an <c>extern</c> method calls.</summary>
[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class DllImportAttribute : Attribute
{
    public string EntryPoint;
    public CallingConvention CallingConvention;
    public CharSet CharSet;
    public bool ExactSpelling;
    public bool SetLastError;

    public DllImportAttribute(string dllName) => Value = dllName;

    public string Value { get; }
}
