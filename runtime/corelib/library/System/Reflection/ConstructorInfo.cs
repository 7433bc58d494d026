using System.Globalization;

namespace System.Reflection;

/// <summary>A constructor.</summary>
public sealed class ConstructorInfo : MethodBase
{
    internal ConstructorInfo(Member member) : base(member)
    {
    }

    public override MemberTypes MemberType => MemberTypes.Constructor;

    public object Invoke(object[] parameters) => Invoke(null, parameters);

    public object Invoke(BindingFlags invokeAttr, Binder binder, object[] parameters, CultureInfo culture) =>
        Invoke(null, invokeAttr, binder, parameters, culture);

    public override string ToString() => "Void " + Name + "(" + BriefSignature() + ")";
}
