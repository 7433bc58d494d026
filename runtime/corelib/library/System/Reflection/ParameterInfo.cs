namespace System.Reflection;

/// <summary>A parameter of a method or an indexer; at position -1, a method's result.</summary>
public sealed class ParameterInfo : ICustomAttributeProvider
{
    private readonly AttributeSite site;
    private readonly ParameterTraits traits;

    internal ParameterInfo(MemberInfo info, Member member, int position)
    {
        Member = info;
        site = new AttributeSite(position < 0 ? null : member.Owner, member.Token, position);
        traits = position < 0 ? 0 : MemberMetadata.ParameterTraits(member.Owner, member.Token, position);
        ParameterType = MemberMetadata.TypeOf(member.Owner, member.Token, position, member.TypeArguments);
    }

    /// <summary>One of a method that has no metadata.</summary>
    internal ParameterInfo(MemberInfo info, Type type, int position)
    {
        Member = info;
        site = new AttributeSite(null, 0, position);
        ParameterType = type;
    }

    public MemberInfo Member { get; }

    public Type ParameterType { get; }

    public int Position => site.Position;

    public string Name => site.Owner == null ? null : MemberMetadata.Name(site.Owner, site.Token, Position);

    public bool IsIn =>
        (traits & ParameterTraits.In) != 0 || site.Has(typeof(Runtime.InteropServices.InAttribute), null);

    public bool IsOut => (traits & ParameterTraits.Out) != 0;

    public bool IsOptional => HasDefaultValue;

    public bool HasDefaultValue => (traits & ParameterTraits.HasDefault) != 0;

    public ParameterAttributes Attributes => (IsIn ? ParameterAttributes.In : 0) | (IsOut ? ParameterAttributes.Out : 0)
        | (HasDefaultValue ? ParameterAttributes.Optional | ParameterAttributes.HasDefault : 0);

    public Collections.Generic.IEnumerable<CustomAttributeData> CustomAttributes => site.Describe();

    public object DefaultValue =>
        HasDefaultValue ? MemberMetadata.ConstantMaker(site.Owner, site.Token, Position)(null, null) : DBNull.Value;

    public object RawDefaultValue => DefaultValue;

    internal bool IsParamArray => (traits & ParameterTraits.Params) != 0 && ParameterType.IsArray;

    public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    /// <summary>In the IL, <c>params</c> is a flag; here it shows as the attribute that .NET has for it.</summary>
    public object[] GetCustomAttributes(Type attributeType, bool inherit)
    {
        object[] declared = site.Create(attributeType, null);
        if (!IsParamArray || !attributeType.IsAssignableFrom(typeof(ParamArrayAttribute)))
        {
            return declared;
        }

        var all = (object[])Array.CreateInstance(attributeType, declared.Length + 1);
        declared.CopyTo(all, 0);
        all[declared.Length] = new ParamArrayAttribute();
        return all;
    }

    public bool IsDefined(Type attributeType, bool inherit) => GetCustomAttributes(attributeType, inherit).Length > 0;

    public override string ToString() => MemberInfo.Brief(ParameterType) + " " + Name;
}
