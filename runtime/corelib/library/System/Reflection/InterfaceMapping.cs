namespace System.Reflection;

/// <summary>Which method of a type implements each method of an interface.</summary>
public struct InterfaceMapping
{
    public Type TargetType;
    public Type InterfaceType;
    public MethodInfo[] TargetMethods;
    public MethodInfo[] InterfaceMethods;
}
