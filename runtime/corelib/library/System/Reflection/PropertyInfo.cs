namespace System.Reflection;

/// <summary>A property or an indexer.</summary>
public sealed class PropertyInfo : MemberInfo
{
    private MethodInfo getter;
    private MethodInfo setter;

    internal PropertyInfo(Member member) : base(member)
    {
    }

    public override MemberTypes MemberType => MemberTypes.Property;

    public Type PropertyType => member.ValueType;

    public bool CanRead => GetMethod is not null;

    public bool CanWrite => SetMethod is not null;

    public bool IsSpecialName => false;

    public MethodInfo GetMethod => getter ??= member.Accessor(false, true);

    public MethodInfo SetMethod => setter ??= member.Accessor(true, true);

    internal override ParameterInfo[] Signature => member.Parameters(this);

    internal override MemberInfo Overridden => (GetMethod ?? SetMethod)?.Overridden is { } accessor
        ? MemberSearch.Inherited<PropertyInfo>(this)
            .Find(property => property.GetMethod == accessor || property.SetMethod == accessor)
        : null;

    public MethodInfo GetGetMethod() => GetGetMethod(false);

    public MethodInfo GetGetMethod(bool nonPublic) => member.Accessor(false, nonPublic);

    public MethodInfo GetSetMethod() => GetSetMethod(false);

    public MethodInfo GetSetMethod(bool nonPublic) => member.Accessor(true, nonPublic);

    public MethodInfo[] GetAccessors() => GetAccessors(false);

    public MethodInfo[] GetAccessors(bool nonPublic) =>
        Array.FindAll(new[] { GetGetMethod(nonPublic), GetSetMethod(nonPublic) }, method => method is not null);

    public ParameterInfo[] GetIndexParameters() => Signature;

    public object GetValue(object obj) => GetValue(obj, null);

    public object GetValue(object obj, object[] index) =>
        (GetMethod ?? throw new ArgumentException("Property Get method was not found.")).Invoke(obj, index);

    public void SetValue(object obj, object value) => Set(obj, new[] { value });

    public void SetValue(object obj, object value, object[] index)
    {
        var arguments = new object[(index?.Length ?? 0) + 1];
        index?.CopyTo(arguments, 0);
        arguments[arguments.Length - 1] = value;
        Set(obj, arguments);
    }

    public override string ToString() =>
        Brief(PropertyType) + " " + Name + (Signature.Length > 0 ? " [" + BriefSignature() + "]" : "");

    private void Set(object obj, object[] arguments) =>
        (SetMethod ?? throw new ArgumentException("Property set method not found.")).Invoke(obj, arguments);
}
