namespace System.Reflection;

/// <summary>A field or a constant.</summary>
public sealed class FieldInfo : MemberInfo
{
    private Invoker getter;
    private Invoker setter;

    internal FieldInfo(Member member) : base(member)
    {
    }

    public override MemberTypes MemberType => MemberTypes.Field;

    public Type FieldType => member.ValueType;

    public bool IsStatic => member.Has(MemberTraits.Static);

    public bool IsInitOnly => member.Has(MemberTraits.ReadOnly) && !IsLiteral;

    public bool IsLiteral => member.Has(MemberTraits.Constant);

    public bool IsSpecialName => member.Has(MemberTraits.SpecialName);

    public bool IsPublic => Access == Access.Public;

    public bool IsPrivate => Access == Access.Private;

    public bool IsFamily => Access == Access.Protected;

    public bool IsFamilyOrAssembly => Access == Access.ProtectedInternal;

    public bool IsFamilyAndAssembly => Access == Access.PrivateProtected;

    public bool IsAssembly => Access == Access.Internal;

    public FieldAttributes Attributes => (FieldAttributes)member.AccessFlags | (IsStatic ? FieldAttributes.Static : 0)
        | (IsInitOnly ? FieldAttributes.InitOnly : 0) | (IsSpecialName ? FieldAttributes.SpecialName : 0)
        | (IsLiteral ? FieldAttributes.Literal | FieldAttributes.HasDefault : 0);

    public bool IsNotSerialized => IsDefined(typeof(NonSerializedAttribute), false);

    public object GetValue(object obj)
    {
        getter ??= IsLiteral
            ? MemberMetadata.ConstantMaker(member.Owner, member.Token, -1)
            : MemberMetadata.FieldInvoker(member.Owner, member.Token, false);
        return getter(obj, null);
    }

    public void SetValue(object obj, object value) =>
        (setter ??= MemberMetadata.FieldInvoker(member.Owner, member.Token, true))(obj, new[] { value });

    public void SetValue(
        object obj, object value, BindingFlags invokeAttr, Binder binder, Globalization.CultureInfo culture) =>
        SetValue(obj, value);

    public object GetRawConstantValue()
    {
        object value = IsLiteral ? GetValue(null) : throw new InvalidOperationException();
        return value is Enum ? Convert.ChangeType(value, FieldType.GetEnumUnderlyingType()) : value;
    }

    public override string ToString() => Brief(FieldType) + " " + Name;
}
