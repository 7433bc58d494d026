using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Linq.Expressions;

/// <summary>A case of a <see cref="SwitchExpression"/>.</summary>
public sealed class SwitchCase
{
    internal SwitchCase(ReadOnlyCollection<Expression> testValues, Expression body)
    {
        TestValues = testValues;
        Body = body;
    }

    public ReadOnlyCollection<Expression> TestValues { get; }

    public Expression Body { get; }

    public SwitchCase Update(IEnumerable<Expression> testValues, Expression body) =>
        Require.AreSame(testValues, TestValues) && body == Body ? this : Expression.SwitchCase(body, testValues);

    public override string ToString() => ExpressionPrinter.Print(printer => printer.Write(this));
}
