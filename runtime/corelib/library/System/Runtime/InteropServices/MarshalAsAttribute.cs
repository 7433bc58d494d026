namespace System.Runtime.InteropServices;

/// <summary>Chooses the width of a <c>bool</c> parameter, or the encoding of a string.</summary>
[AttributeUsage(AttributeTargets.Parameter, Inherited = false)]
public sealed class MarshalAsAttribute(UnmanagedType unmanagedType) : Attribute
{
    public UnmanagedType Value => unmanagedType;
}
