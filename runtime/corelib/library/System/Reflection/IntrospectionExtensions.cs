namespace System.Reflection;

/// <summary>Leads from a <see cref="Type"/> to its <see cref="TypeInfo"/>, which is the same object.</summary>
public static class IntrospectionExtensions
{
    public static TypeInfo GetTypeInfo(this Type type) => (TypeInfo)Throw.IfNull(type, "type");
}
