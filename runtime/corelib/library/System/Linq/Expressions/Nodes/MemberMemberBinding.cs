using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions;

/// <summary><c>Member = { Inner = value }</c> in an object initializer.</summary>
public sealed class MemberMemberBinding : MemberBinding
{
    internal MemberMemberBinding(MemberInfo member, ReadOnlyCollection<MemberBinding> bindings)
        : base(MemberBindingType.MemberBinding, member)
    {
        Bindings = bindings;
    }

    public ReadOnlyCollection<MemberBinding> Bindings { get; }

    public MemberMemberBinding Update(IEnumerable<MemberBinding> bindings) =>
        Require.AreSame(bindings, Bindings) ? this : Expression.MemberBind(Member, bindings);
}
