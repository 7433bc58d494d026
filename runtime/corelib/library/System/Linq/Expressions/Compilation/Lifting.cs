using static System.Linq.Expressions.Expression;

namespace System.Linq.Expressions;

/// <summary>
/// Says the operators that depend on null, or that evaluate an operand only sometimes, with conditions.
/// </summary>
internal static class Lifting
{
    /// <summary>Null for a node that needs nothing of the kind.</summary>
    public static Expression Simplify(BinaryExpression node) => node.NodeType switch
    {
        ExpressionType.Assign or ExpressionType.ArrayIndex => null,
        ExpressionType.Coalesce => OfCoalesce(node),
        ExpressionType.AndAlso or ExpressionType.OrElse => OfShortCircuit(node),
        _ when node.IsLifted || (node.Method is null && TypeRules.IsNullable(node.Right.Type)) => OfLifted(node),
        _ => null,
    };

    public static Expression Simplify(UnaryExpression node)
    {
        if (!node.IsLifted || node.NodeType == ExpressionType.Unbox)
        {
            return null;
        }

        var (operand, method) = (node.Operand, node.Method);
        if (method is null
            && (operand.Type == node.Type && IsConversion(node) || !operand.Type.IsValueType || !node.Type.IsValueType))
        {
            return null;
        }

        var result = method?.ReturnType ?? TypeRules.WithoutNull(node.Type);
        Expression Apply(Expression value) => Wrap(MakeUnary(node.NodeType, value, result, method), node.Type);
        if (!node.LiftsOperand)
        {
            return Apply(operand);
        }

        if (!TypeRules.CanBeNull(node.Type))
        {
            return Apply(Property(operand, "Value"));
        }

        var block = new Reductions();
        var held = block.Hold(operand);
        return block.Yield(Condition(HasValue(held), Apply(ValueOf(held)), Default(node.Type)));
    }

    public static Expression OfExactType(TypeBinaryExpression node)
    {
        var block = new Reductions();
        var held = block.Hold(Expression.Convert(node.Expression, typeof(object)));
        var type = Constant(TypeRules.WithoutNull(node.TypeOperand), typeof(Type));
        return block.Yield(AndAlso(HasValue(held), ReferenceEqual(Call(held, "GetType", null), type)));
    }

    private static bool IsConversion(Expression node) =>
        node.NodeType is ExpressionType.Convert or ExpressionType.ConvertChecked;

    private static Expression OfCoalesce(BinaryExpression node)
    {
        var block = new Reductions();
        var left = block.Hold(node.Left);
        Expression value = node.Conversion is not { } conversion
            ? Expression.Convert(ValueOf(left), node.Type)
            : Invoke(conversion, conversion.Parameters[0].Type == left.Type ? left : ValueOf(left));
        return block.Yield(Condition(HasValue(left), value, Expression.Convert(node.Right, node.Type), node.Type));
    }

    private static Expression OfShortCircuit(BinaryExpression node)
    {
        bool isAnd = node.NodeType == ExpressionType.AndAlso;
        if (node.Type == typeof(bool) && node.Method is null)
        {
            return isAnd
                ? Condition(node.Left, node.Right, Constant(false))
                : Condition(node.Left, Constant(true), node.Right);
        }

        var block = new Reductions();
        var left = block.Hold(node.Left);
        Expression decides = isAnd ? IsFalse(ValueOf(left)) : IsTrue(ValueOf(left));
        var whole = isAnd ? And(left, node.Right, node.Method) : Or(left, node.Right, node.Method);
        return block.Yield(
            Condition(node.IsLifted ? AndAlso(HasValue(left), decides) : decides, left, whole, node.Type));
    }

    private static Expression OfLifted(BinaryExpression node)
    {
        var (block, kind) = (new Reductions(), node.NodeType);
        ParameterExpression left = block.Hold(node.Left), right = block.Hold(node.Right);
        Expression missing = Default(node.Type);
        if (BinaryOperators.IsEquality(kind) && node.Type == typeof(bool))
        {
            missing = MakeBinary(kind, HasValue(left), HasValue(right));
        }
        else if (kind is ExpressionType.And or ExpressionType.Or && node.Type == typeof(bool?) && node.Method is null)
        {
            // One operand decides, even if the other is unknown.
            var decisive = Constant(kind == ExpressionType.Or, node.Type);
            missing = Condition(OrElse(Equal(left, decisive), Equal(right, decisive)), decisive, missing);
        }

        if (node.Method is null
            && (node.Left is ConstantExpression { Value: null } || node.Right is ConstantExpression { Value: null }))
        {
            return block.Yield(missing);
        }

        var present = Wrap(MakeBinary(kind, ValueOf(left), ValueOf(right), false, node.Method), node.Type);
        return block.Yield(Condition(AndAlso(HasValue(left), HasValue(right)), present, missing));
    }

    private static Expression HasValue(Expression value) =>
        !value.Type.IsValueType ? ReferenceNotEqual(value, Constant(null))
            : TypeRules.IsNullable(value.Type) ? Property(value, "HasValue")
            : Constant(true);

    private static Expression ValueOf(Expression value) =>
        TypeRules.IsNullable(value.Type) ? Call(value, value.Type.GetMethod("GetValueOrDefault", [])) : value;

    private static Expression Wrap(Expression value, Type type) =>
        value.Type == type ? value : New(type.GetConstructor([value.Type]), value);
}
