using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>One call of <c>Add</c> in a collection initializer.</summary>
public sealed class ElementInit
{
    internal ElementInit(MethodInfo addMethod, ReadOnlyCollection<Expression> arguments)
    {
        AddMethod = addMethod;
        Arguments = arguments;
    }

    public MethodInfo AddMethod { get; }

    public ReadOnlyCollection<Expression> Arguments { get; }

    public ElementInit Update(IEnumerable<Expression> arguments) =>
        Require.AreSame(arguments, Arguments) ? this : Expression.ElementInit(AddMethod, arguments);

    public override string ToString() => ExpressionPrinter.Print(printer => printer.Write(this));
}
