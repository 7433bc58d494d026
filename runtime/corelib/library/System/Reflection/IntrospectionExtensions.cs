namespace System.Reflection;

/// <summary>For code that was written when <c>TypeInfo</c> had members that <see cref="Type"/> lacked.</summary>
public static class IntrospectionExtensions
{
    public static Type GetTypeInfo(this Type type) => Throw.IfNull(type, "type");

    public static MethodInfo GetMethodInfo(this Delegate del) => Throw.IfNull(del, "del").Method;
}
