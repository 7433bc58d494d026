using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>What an object initializer does with one member.</summary>
public abstract class MemberBinding
{
    internal MemberBinding(MemberBindingType type, MemberInfo member)
    {
        BindingType = type;
        Member = member;
    }

    public MemberBindingType BindingType { get; }

    public MemberInfo Member { get; }

    public override string ToString() => ExpressionPrinter.Print(printer => printer.Write(this));
}
