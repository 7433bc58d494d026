using System.Reflection;

namespace System.Linq.Expressions;

// Operators by their kind, and those that belong to no family.
public abstract partial class Expression
{
    public static BinaryExpression MakeBinary(ExpressionType binaryType, Expression left, Expression right) =>
        MakeBinary(binaryType, left, right, false, null, null);

    public static BinaryExpression MakeBinary(
        ExpressionType binaryType, Expression left, Expression right, bool liftToNull, MethodInfo method) =>
        MakeBinary(binaryType, left, right, liftToNull, method, null);

    public static BinaryExpression MakeBinary(
        ExpressionType binaryType, Expression left, Expression right, bool liftToNull, MethodInfo method,
        LambdaExpression conversion) => binaryType switch
    {
        ExpressionType.Assign => Assign(left, right),
        ExpressionType.Coalesce => Coalesce(left, right, conversion),
        ExpressionType.ArrayIndex => ArrayIndex(left, right),
        _ => BinaryOperators.Make(binaryType, left, right, liftToNull, method, conversion),
    };

    public static UnaryExpression MakeUnary(ExpressionType unaryType, Expression operand, Type type) =>
        MakeUnary(unaryType, operand, type, null);

    public static UnaryExpression MakeUnary(
        ExpressionType unaryType, Expression operand, Type type, MethodInfo method) =>
        unaryType switch
        {
            ExpressionType.Convert or ExpressionType.ConvertChecked =>
                UnaryOperators.Conversion(unaryType, operand, type, method),
            ExpressionType.ArrayLength => ArrayLength(operand),
            ExpressionType.TypeAs => TypeAs(operand, type),
            ExpressionType.Unbox => Unbox(operand, type),
            ExpressionType.Quote => Quote(operand),
            ExpressionType.Throw => Throw(operand, type),
            _ => UnaryOperators.Make(unaryType, operand, method),
        };

    public static BinaryExpression ReferenceEqual(Expression left, Expression right) =>
        BinaryOperators.OfReferences(ExpressionType.Equal, left, right);

    public static BinaryExpression ReferenceNotEqual(Expression left, Expression right) =>
        BinaryOperators.OfReferences(ExpressionType.NotEqual, left, right);

    public static BinaryExpression Assign(Expression left, Expression right) =>
        TypeRules.Holds(Require.Writable(left, "left").Type, Require.Readable(right, "right").Type)
            ? new(ExpressionType.Assign, left.Type, left, right, null, null)
            : throw Require.Misfit(right.Type, $"assignment to type '{left.Type}'");

    public static BinaryExpression Coalesce(Expression left, Expression right) => Coalesce(left, right, null);

    public static BinaryExpression Coalesce(Expression left, Expression right, LambdaExpression conversion)
    {
        Type first = Require.Readable(left, "left").Type, second = Require.Readable(right, "right").Type;
        if (!TypeRules.CanBeNull(first))
        {
            throw new InvalidOperationException("Coalesce used with type that cannot be null");
        }

        var value = TypeRules.WithoutNull(first);
        var type = conversion is not null ? ResultOfConversion()
            : TypeRules.ConvertsImplicitly(second, value) ? value
            : TypeRules.ConvertsImplicitly(second, first) ? first
            : TypeRules.ConvertsImplicitly(value, second) ? second
            : null;
        return new(ExpressionType.Coalesce, type ?? throw Require.TypesDiffer(), left, right, null, conversion);

        Type ResultOfConversion() =>
            conversion.Parameters is [var taken] && conversion.ReturnType == second
                && (TypeRules.Holds(taken.Type, value) || taken.Type == first) ? second : null;
    }

    public static UnaryExpression Convert(Expression expression, Type type) => Convert(expression, type, null);

    public static UnaryExpression Convert(Expression expression, Type type, MethodInfo method) =>
        UnaryOperators.Conversion(ExpressionType.Convert, expression, type, method);

    public static UnaryExpression ConvertChecked(Expression expression, Type type) =>
        ConvertChecked(expression, type, null);

    public static UnaryExpression ConvertChecked(Expression expression, Type type, MethodInfo method) =>
        UnaryOperators.Conversion(ExpressionType.ConvertChecked, expression, type, method);

    public static UnaryExpression TypeAs(Expression expression, Type type) => TypeRules.CanBeNull(Require.Closed(type))
        ? new(ExpressionType.TypeAs, type, Require.Readable(expression, "expression"), null)
        : throw new ArgumentException(
            $"The type used in TypeAs Expression must be of reference or nullable type, {type} is neither", "type");

    public static UnaryExpression Unbox(Expression expression, Type type) =>
        !Require.Readable(expression, "expression").Type.IsValueType && Require.Value(type).IsValueType
            ? new(ExpressionType.Unbox, type, expression, null)
            : throw new ArgumentException("Can only unbox from an object or interface type to a value type.");

    public static TypeBinaryExpression TypeIs(Expression expression, Type type) =>
        new(ExpressionType.TypeIs, Require.Readable(expression, "expression"), Require.Closed(type));

    public static TypeBinaryExpression TypeEqual(Expression expression, Type type) =>
        new(ExpressionType.TypeEqual, Require.Readable(expression, "expression"), Require.Closed(type));
}
