namespace System.Reflection;

/// <summary>
/// What the virtual machine tells of members, and the invokers that it makes for them. A member is its declaring type
/// and a
/// token from here. A position is that of a parameter, or -1 for the member itself.
/// </summary>
internal static class MemberMetadata
{
    /// <summary>The members that a type declares and that scripts may reach, but for nested types.</summary>
    public static extern long[] Tokens(Type type);

    public static extern string Name(Type owner, long token, int position);

    /// <summary>The traits, with the member's <see cref="Access"/> from bit 24.</summary>
    public static extern MemberTraits Traits(Type owner, long token);

    public static extern Type TypeOf(Type owner, long token, int position, Type[] methodArguments);

    public static extern int ParameterCount(Type owner, long token);

    public static extern ParameterTraits ParameterTraits(Type owner, long token, int position);

    /// <summary>The token of the getter or adder, or of the setter or remover; zero for none.</summary>
    public static extern long Accessor(Type owner, long token, bool second);

    /// <summary>A number that a method shares with its overrides.</summary>
    public static extern long Slot(Type owner, long token);

    public static extern Type[] GenericParameters(Type owner, long token);

    public static extern void CheckGenericArguments(Type owner, long token, Type[] arguments);

    public static extern Type[] AttributeTypes(Type owner, long token, int position);

    public static extern Invoker AttributeMaker(Type owner, long token, int position, int index);

    public static extern Invoker ConstantMaker(Type owner, long token, int position);

    public static extern Invoker MethodInvoker(Type owner, long token, Type[] methodArguments);

    public static extern Invoker FieldInvoker(Type owner, long token, bool sets);

    /// <summary>Null if the signatures do not fit.</summary>
    public static extern Delegate Bind(
        Type owner, long token, Type[] methodArguments, Type delegateType, object target);

    /// <summary>The entry cell of the innermost running method that is not the library's.</summary>
    public static extern nint CallingEntry();

    /// <summary>The entry cell of a type's implementation of an interface method; zero for none.</summary>
    public static extern nint ImplementingEntry(Type type, Type owner, long token);

    /// <summary>
    /// The type that declares the method behind an entry cell; null if it is none that reflection knows.
    /// </summary>
    public static extern Type EntryOwner(nint cell);

    public static extern long EntryToken(nint cell);

    public static extern Type[] EntryArguments(nint cell);
}
