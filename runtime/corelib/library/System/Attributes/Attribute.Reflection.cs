using System.Reflection;

namespace System;

// Reading attributes, and comparing them by their fields.
public abstract partial class Attribute
{
    public static Attribute[] GetCustomAttributes(ICustomAttributeProvider element, bool inherit = true) =>
        GetCustomAttributes(element, typeof(Attribute), inherit);

    public static Attribute[] GetCustomAttributes(
        ICustomAttributeProvider element, Type attributeType, bool inherit = true) =>
        (Attribute[])(Throw.IfNull(element, "element") is MemberInfo member
            ? member.CreateAttributes(Checked(attributeType), inherit)
            : element.GetCustomAttributes(Checked(attributeType), inherit));

    public static Attribute GetCustomAttribute(
        ICustomAttributeProvider element, Type attributeType, bool inherit = true)
    {
        var found = GetCustomAttributes(element, attributeType, inherit);
        return found.Length == 0 ? null
            : found.Length == 1 ? found[0]
            : throw new AmbiguousMatchException($"Multiple custom attributes of the same type '{found[0]}' found.");
    }

    public static bool IsDefined(ICustomAttributeProvider element, Type attributeType, bool inherit = true) =>
        Throw.IfNull(element, "element") is MemberInfo member
            ? member.HasAttribute(Checked(attributeType), inherit)
            : element.IsDefined(Checked(attributeType), inherit);

    public override bool Equals(object obj) => obj != null && obj.GetType() == GetType() && Array.TrueForAll(
        GetType().GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic),
        field => Equals(field.GetValue(this), field.GetValue(obj)));

    public override int GetHashCode() => GetType().GetHashCode();

    private static Type Checked(Type attributeType) =>
        typeof(Attribute).IsAssignableFrom(Throw.IfNull(attributeType, "attributeType"))
            ? attributeType
            : throw new ArgumentException(
                "Type passed in must be derived from System.Attribute or System.Attribute itself.");
}
