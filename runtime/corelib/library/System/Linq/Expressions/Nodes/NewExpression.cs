using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>A call of a constructor; with none, a struct's zero value.</summary>
public sealed class NewExpression : Expression
{
    internal NewExpression(
        Type type,
        ConstructorInfo constructor,
        ReadOnlyCollection<Expression> arguments,
        ReadOnlyCollection<MemberInfo> members)
        : base(ExpressionType.New, type)
    {
        Constructor = constructor;
        Arguments = arguments;
        Members = members;
    }

    public ConstructorInfo Constructor { get; }

    public ReadOnlyCollection<Expression> Arguments { get; }

    public ReadOnlyCollection<MemberInfo> Members { get; }

    public NewExpression Update(IEnumerable<Expression> arguments) =>
        Require.AreSame(arguments, Arguments)
            ? this
            : Members is null ? New(Constructor, arguments) : New(Constructor, arguments, Members);

    protected internal override Expression Accept(ExpressionVisitor visitor) => visitor.VisitNew(this);
}
