namespace System.Reflection;

/// <summary>A method.</summary>
public class MethodInfo : MethodBase
{
    private readonly MethodInfo definition;

    internal MethodInfo(Member member, MethodInfo definition = null) : base(member) => this.definition = definition;

    public override MemberTypes MemberType => MemberTypes.Method;

    public virtual Type ReturnType => member.ValueType;

    public virtual ParameterInfo ReturnParameter => new ParameterInfo(this, member, -1);

    internal long Slot => MemberMetadata.Slot(member.Owner, member.Token);

    internal override MemberInfo Overridden
    {
        get
        {
            var inherited = IsVirtual ? MemberSearch.Inherited<MethodInfo>(this) : null;
            return inherited?.Find(method => method.Slot == Slot);
        }
    }

    public MethodInfo GetBaseDefinition() =>
        Overridden is MethodInfo overridden ? overridden.GetBaseDefinition() : this;

    public MethodInfo GetGenericMethodDefinition() => IsGenericMethod
        ? definition ?? this
        : throw new InvalidOperationException("This operation is only valid on generic methods.");

    public MethodInfo MakeGenericMethod(params Type[] typeArguments)
    {
        if (!IsGenericMethodDefinition)
        {
            Throw.InvalidOperation(this + " is not a GenericMethodDefinition.");
        }

        var arguments = Type.PrivateCopy(typeArguments);
        MemberMetadata.CheckGenericArguments(member.Owner, member.Token, arguments);
        return new MethodInfo(new Member(member.Owner, member.Token, arguments), this);
    }

    public Delegate CreateDelegate(Type delegateType) => Delegate.CreateDelegate(delegateType, this);

    public Delegate CreateDelegate(Type delegateType, object target) =>
        Delegate.CreateDelegate(delegateType, target, this);

    public T CreateDelegate<T>() where T : Delegate => (T)CreateDelegate(typeof(T));

    public T CreateDelegate<T>(object target) where T : Delegate => (T)CreateDelegate(typeof(T), target);

    public override bool Equals(object obj) =>
        (object)this == obj
            || (obj is MethodInfo other && member.Owner == other.member.Owner && member.Token == other.member.Token
                && MemberSearch.AreSame(GetGenericArguments(), other.GetGenericArguments()));

    public override int GetHashCode() => base.GetHashCode();

    public override string ToString()
    {
        string arguments = IsGenericMethod
            ? "[" + string.Join(",", Array.ConvertAll(GetGenericArguments(), type => type.Name)) + "]"
            : "";
        return Brief(ReturnType) + " " + Name + arguments + "(" + BriefSignature() + ")";
    }

    /// <summary>Null if the signatures do not fit.</summary>
    internal virtual Delegate Bind(Type delegateType, object target) =>
        MemberMetadata.Bind(member.Owner, member.Token, member.TypeArguments, delegateType, target);
}
