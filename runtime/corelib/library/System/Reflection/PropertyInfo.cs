namespace System.Reflection;

/// <summary>A property or an indexer.</summary>
public sealed class PropertyInfo : MemberInfo
{
    internal PropertyInfo(Member member) : base(member)
    {
    }

    public override MemberTypes MemberType => MemberTypes.Property;

    public Type PropertyType => member.ValueType;

    public bool CanRead => GetMethod is not null;

    public bool CanWrite => SetMethod is not null;

    public bool IsSpecialName => false;

    public MethodInfo GetMethod => Accessors[0];

    public MethodInfo SetMethod => Accessors[1];

    internal override ParameterInfo[] Signature => field ??= member.Parameters(this);

    internal override MemberInfo Overridden => (GetMethod ?? SetMethod)?.Overridden is { } accessor
        ? MemberSearch.Inherited<PropertyInfo>(this)
            .Find(property => property.GetMethod == accessor || property.SetMethod == accessor)
        : null;

    private MethodInfo[] Accessors => field ??= [member.Accessor(false, true), member.Accessor(true, true)];

    public MethodInfo GetGetMethod() => GetGetMethod(false);

    public MethodInfo GetGetMethod(bool nonPublic) => nonPublic || GetMethod?.IsPublic == true ? GetMethod : null;

    public MethodInfo GetSetMethod() => GetSetMethod(false);

    public MethodInfo GetSetMethod(bool nonPublic) => nonPublic || SetMethod?.IsPublic == true ? SetMethod : null;

    public MethodInfo[] GetAccessors() => GetAccessors(false);

    public MethodInfo[] GetAccessors(bool nonPublic) =>
        Array.FindAll(new[] { GetGetMethod(nonPublic), GetSetMethod(nonPublic) }, method => method is not null);

    public ParameterInfo[] GetIndexParameters() => Signature.AsSpan().ToArray();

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

    public object GetValue(
        object obj, BindingFlags invokeAttr, Binder binder, object[] index, Globalization.CultureInfo culture) =>
        GetValue(obj, index);

    public void SetValue(
        object obj, object value, BindingFlags invokeAttr, Binder binder, object[] index,
        Globalization.CultureInfo culture) => SetValue(obj, value, index);

    public override string ToString() =>
        Brief(PropertyType) + " " + Name + (Signature.Length > 0 ? " [" + BriefSignature() + "]" : "");

    private void Set(object obj, object[] arguments) =>
        (SetMethod ?? throw new ArgumentException("Property set method not found.")).Invoke(obj, arguments);
}
