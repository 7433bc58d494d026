using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions;

/// <summary><c>Member = { element }</c> in an object initializer.</summary>
public sealed class MemberListBinding : MemberBinding
{
    internal MemberListBinding(MemberInfo member, ReadOnlyCollection<ElementInit> initializers)
        : base(MemberBindingType.ListBinding, member)
    {
        Initializers = initializers;
    }

    public ReadOnlyCollection<ElementInit> Initializers { get; }

    public MemberListBinding Update(IEnumerable<ElementInit> initializers) =>
        Require.AreSame(initializers, Initializers) ? this : Expression.ListBind(Member, initializers);
}
