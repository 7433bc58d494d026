namespace System.Reflection;

/// <summary>
/// What the virtual machine tells of types. No argument is null, and scripts cannot see an array that is passed.
/// </summary>
internal static class TypeMetadata
{
    /// <summary>The traits, with the type's <see cref="Access"/> from bit 24.</summary>
    public static extern TypeTraits Traits(Type type);

    public static extern string Name(Type type);

    public static extern string DisplayName(Type type);

    public static extern string FullName(Type type);

    public static extern string Namespace(Type type);

    /// <summary>The rank of an array, or the position of a type parameter.</summary>
    public static extern int Number(Type type);

    public static extern int Module(Type type);

    /// <summary>The index of the type's definition in its module.</summary>
    public static extern int Token(Type type);

    public static extern Type Base(Type type);

    public static extern Type Element(Type type);

    public static extern Type Declaring(Type type);

    public static extern Type Definition(Type type);

    public static extern Type EnumUnderlying(Type type);

    public static extern Type[] Arguments(Type type);

    public static extern Type[] Interfaces(Type type);

    public static extern Type[] Nested(Type type);

    public static extern Type[] Constraints(Type parameter);

    public static extern GenericParameterAttributes ParameterAttributes(Type parameter);

    public static extern bool IsAssignable(Type from, Type to);

    public static extern Type MakeArray(Type element, byte rank);

    public static extern Type MakeByRef(Type target);

    public static extern Type MakeGeneric(Type definition, Type[] arguments);
}
