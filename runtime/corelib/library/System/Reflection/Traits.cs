namespace System.Reflection;

// The virtual machine reports these, bit by bit in this order.

[Flags]
internal enum TypeTraits
{
    /// <summary>Always set, so that zero can mean "not asked yet".</summary>
    Known = 1 << 0,
    ValueType = 1 << 1,
    Enum = 1 << 2,
    Interface = 1 << 3,
    Primitive = 1 << 4,
    Array = 1 << 5,
    ByRef = 1 << 6,
    Generic = 1 << 7,
    GenericDefinition = 1 << 8,
    TypeParameter = 1 << 9,
    MethodParameter = 1 << 10,
    Open = 1 << 11,
    Abstract = 1 << 12,
    Sealed = 1 << 13,
    ByRefLike = 1 << 14,
    Visible = 1 << 15,
}

[Flags]
internal enum MemberTraits
{
    Static = 1 << 0,
    Virtual = 1 << 1,
    Abstract = 1 << 2,
    Sealed = 1 << 3,
    ReadOnly = 1 << 4,
    SpecialName = 1 << 5,
    Constant = 1 << 6,
    Generic = 1 << 7,
    Required = 1 << 8,
    Extension = 1 << 9,
}

[Flags]
internal enum ParameterTraits
{
    In = 1 << 0,
    Out = 1 << 1,
    HasDefault = 1 << 2,
    Params = 1 << 3,
}

internal enum Access
{
    Private,
    PrivateProtected,
    Protected,
    Internal,
    ProtectedInternal,
    Public,
}
