namespace System.Linq.Expressions;

/// <summary>The kinds of <see cref="MemberBinding"/>.</summary>
public enum MemberBindingType
{
    Assignment,
    MemberBinding,
    ListBinding,
}
