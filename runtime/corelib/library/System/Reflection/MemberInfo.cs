using System.Collections.Generic;

namespace System.Reflection;

/// <summary>A type, or a member of one.</summary>
public abstract class MemberInfo : ICustomAttributeProvider
{
    /// <summary>Null for a type.</summary>
    internal readonly Member member;

    private bool? isBare;

    internal MemberInfo()
    {
    }

    internal MemberInfo(Member member) => this.member = member;

    public abstract MemberTypes MemberType { get; }

    public virtual string Name => member.Name;

    public virtual Type DeclaringType => member.Owner;

    /// <summary>A member has one object, whichever type it was found through, so this is its declaring type.</summary>
    public Type ReflectedType => DeclaringType;

    public Module Module => new Module((this as Type ?? DeclaringType ?? typeof(object)).Assembly);

    public IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

    /// <summary>Orders the members of one kind as they were declared.</summary>
    public int MetadataToken => (int)(Site.Token >> 32) << 24 | (int)Site.Token;

    internal virtual Access Access => member.Access;

    internal virtual AttributeSite Site => member.Site;

    /// <summary>What this inherits attributes from.</summary>
    internal virtual MemberInfo Overridden => null;

    /// <summary>The parameters of a method or indexer, which the caller must not change.</summary>
    internal virtual ParameterInfo[] Signature => new ParameterInfo[0];

    // Most members have no attribute at all, and serializers ask again and again.
    private bool IsBare => isBare ??= !Site.Has(typeof(object), Overridden);

    public static bool operator ==(MemberInfo left, MemberInfo right) => Equals(left, right);

    public static bool operator !=(MemberInfo left, MemberInfo right) => !Equals(left, right);

    public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

    /// <summary>Properties and events inherit their attributes only when asked through <c>Attribute</c>.</summary>
    public object[] GetCustomAttributes(Type attributeType, bool inherit) =>
        CreateAttributes(attributeType, inherit && this is not (PropertyInfo or EventInfo));

    public IList<CustomAttributeData> GetCustomAttributesData() => Site.Describe();

    public bool IsDefined(Type attributeType, bool inherit) =>
        HasAttribute(attributeType, inherit && this is not (PropertyInfo or EventInfo));

    public override bool Equals(object obj) => (object)this == obj;

    public override int GetHashCode() => member.Owner.GetHashCode() * 31 + (int)member.Token;

    internal object[] CreateAttributes(Type attributeType, bool inherit) =>
        (IsBare ? default : Site).Create(attributeType, inherit && !IsBare ? Overridden : null);

    internal bool HasAttribute(Type attributeType, bool inherit) =>
        (IsBare ? default : Site).Has(attributeType, inherit && !IsBare ? Overridden : null);

    /// <summary>Types as the text of a member shows them: the simplest have no namespace.</summary>
    internal static string Brief(Type type)
    {
        var root = type;
        while (root.HasElementType)
        {
            root = root.GetElementType();
        }

        string text = root.IsPrimitive || root.IsNested || root == typeof(void) ? type.Name : type.ToString();
        return type.IsByRef ? text.TrimEnd('&') + " ByRef" : text;
    }

    internal string BriefSignature() =>
        string.Join(", ", Array.ConvertAll(Signature, parameter => Brief(parameter.ParameterType)));
}
