using System.Collections.Generic;

namespace System.Reflection;

/// <summary>Typed ways to read the attributes of types, members and parameters.</summary>
public static class CustomAttributeExtensions
{
    public static T GetCustomAttribute<T>(this ICustomAttributeProvider element, bool inherit = true)
        where T : Attribute =>
        (T)Attribute.GetCustomAttribute(element, typeof(T), inherit);

    public static Attribute GetCustomAttribute(
        this ICustomAttributeProvider element, Type attributeType, bool inherit = true) =>
        Attribute.GetCustomAttribute(element, attributeType, inherit);

    public static IEnumerable<T> GetCustomAttributes<T>(this ICustomAttributeProvider element, bool inherit = true)
        where T : Attribute => (T[])Attribute.GetCustomAttributes(element, typeof(T), inherit);

    public static IEnumerable<Attribute> GetCustomAttributes(this ICustomAttributeProvider element) =>
        Attribute.GetCustomAttributes(element);

    public static IEnumerable<Attribute> GetCustomAttributes(
        this ICustomAttributeProvider element, Type attributeType, bool inherit = true) =>
        Attribute.GetCustomAttributes(element, attributeType, inherit);

    public static bool IsDefined(this ICustomAttributeProvider element, Type attributeType) =>
        Attribute.IsDefined(element, attributeType);
}
