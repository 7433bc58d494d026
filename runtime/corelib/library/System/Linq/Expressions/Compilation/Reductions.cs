using System.Collections.Generic;
using System.Reflection;
using static System.Linq.Expressions.Expression;

namespace System.Linq.Expressions;

/// <summary>Says compound assignments, initializers and switches with blocks of simpler nodes.</summary>
internal sealed class Reductions
{
    private readonly List<ParameterExpression> variables = new();
    private readonly List<Expression> steps = new();

    /// <summary><c>target = target op value</c>, with the target's operands evaluated once.</summary>
    public static Expression OfAssignment(BinaryExpression node)
    {
        var block = new Reductions();
        var target = block.Settle(node.Left);
        Expression value =
            MakeBinary(BinaryOperators.WithoutAssignment(node.NodeType), target, node.Right, true, node.Method);
        return block.Yield(Assign(target, node.Conversion is null ? value : Invoke(node.Conversion, value)));
    }

    public static Expression OfStep(UnaryExpression node)
    {
        var block = new Reductions();
        var target = block.Settle(node.Operand);
        bool rises = node.NodeType is ExpressionType.PreIncrementAssign or ExpressionType.PostIncrementAssign;
        bool yieldsOld = node.NodeType is ExpressionType.PostIncrementAssign or ExpressionType.PostDecrementAssign;
        var old = yieldsOld ? block.Hold(target) : target;
        var store = Assign(target, rises ? Increment(old, node.Method) : Decrement(old, node.Method));
        return block.Yield(yieldsOld ? Block(store, old) : store);
    }

    public static Expression OfInitializer(
        NewExpression creation, IEnumerable<MemberBinding> bindings, IEnumerable<ElementInit> elements)
    {
        var block = new Reductions();
        var created = block.Hold(creation);
        block.Initialize(created, bindings, elements);
        return block.Yield(created);
    }

    public static Expression OfSwitch(SwitchExpression node)
    {
        var block = new Reductions();
        var (value, end) = (block.Hold(node.SwitchValue), Label(node.Type));
        foreach (var choice in node.Cases)
        {
            var chosen = Label();
            var next = Label();
            foreach (var test in choice.TestValues)
            {
                block.steps.Add(IfThen(Equal(value, test, false, node.Comparison), Goto(chosen)));
            }

            block.steps.AddRange([Goto(next), Label(chosen), Goto(end, choice.Body), Label(next)]);
        }

        return block.Yield(Label(end, node.DefaultBody));
    }

    /// <summary>Evaluates an expression now, and returns the variable that then has its value.</summary>
    public ParameterExpression Hold(Expression value)
    {
        var variable = Variable(value.Type);
        variables.Add(variable);
        steps.Add(Assign(variable, value));
        return variable;
    }

    public Expression Yield(Expression result) => steps.Count == 0 ? result : Block(variables, [.. steps, result]);

    /// <summary>
    /// The same place, whose operands have been evaluated. As in .NET, a struct that holds it is copied.
    /// </summary>
    private Expression Settle(Expression place) => place switch
    {
        MemberExpression { Expression: { } owner } member => member.Update(Hold(owner)),
        IndexExpression index => index.Update(Hold(index.Object), ExpressionVisitor.Visit(index.Arguments, Hold)),
        _ => place,
    };

    private void Initialize(Expression target, IEnumerable<MemberBinding> bindings, IEnumerable<ElementInit> elements)
    {
        foreach (var element in elements)
        {
            steps.Add(Call(target, element.AddMethod, element.Arguments));
        }

        foreach (var binding in bindings)
        {
            var member = MakeMemberAccess(target, binding.Member);
            if (binding is MemberAssignment assignment)
            {
                // An initializer may set what an assignment may not: a read-only field.
                steps.Add(
                    new BinaryExpression(
                        ExpressionType.Assign, member.Type, member, assignment.Expression, null, null));
                continue;
            }

            Initialize(
                member.Type.IsValueType && binding.Member is FieldInfo ? member : Hold(member),
                (binding as MemberMemberBinding)?.Bindings ?? Enumerable.Empty<MemberBinding>(),
                (binding as MemberListBinding)?.Initializers ?? Enumerable.Empty<ElementInit>());
        }
    }
}
