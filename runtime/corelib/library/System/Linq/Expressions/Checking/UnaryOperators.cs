using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>Chooses what a unary operator or a conversion means.</summary>
internal static class UnaryOperators
{
    public static UnaryExpression Make(ExpressionType kind, Expression operand, MethodInfo method)
    {
        var type = Require.Readable(operand, "expression").Type;
        var (isBuiltIn, name) = Meaning(kind, type);
        if (kind is >= ExpressionType.PreIncrementAssign and <= ExpressionType.PostDecrementAssign)
        {
            Require.Writable(operand, "expression");
        }

        if (method is null && isBuiltIn)
        {
            return new(kind, type, operand, null);
        }

        var value = TypeRules.WithoutNull(type);
        method ??= MemberLookup.Operator(name, null, type) ?? MemberLookup.Operator(name, null, value)
            ?? (kind == ExpressionType.Not ? MemberLookup.Operator("op_OnesComplement", null, value) : null)
            ?? throw new InvalidOperationException($"The unary operator {kind} is not defined for the type '{type}'.");
        return method.IsStatic && MemberLookup.Takes(method, type) ? new(kind, method.ReturnType, operand, method)
            : method.IsStatic && MemberLookup.Takes(method, value) && !TypeRules.CanBeNull(method.ReturnType)
                ? new(kind, TypeRules.WithNull(method.ReturnType), operand, method)
                : throw Mismatch(kind, method);
    }

    public static UnaryExpression Conversion(ExpressionType kind, Expression operand, Type to, MethodInfo method)
    {
        var from = Require.Readable(operand, "expression").Type;
        Type source = TypeRules.WithoutNull(from), target = TypeRules.WithoutNull(Require.Closed(to));
        if (method is null)
        {
            if (source == target || (TypeRules.IsScalar(from) && TypeRules.IsScalar(to) && target != typeof(bool)))
            {
                return new(kind, to, operand, null);
            }

            if (TypeRules.ConvertsByReference(from, to))
            {
                return new(ExpressionType.Convert, to, operand, null);
            }

            method = Find(from, to) ?? Find(source, target) ?? Find(source, to) ?? throw new InvalidOperationException(
                $"No coercion operator is defined between types '{from}' and '{to}'.");
        }

        bool fits = method.IsStatic && (MemberLookup.Takes(method, from) || MemberLookup.Takes(method, source))
            && (method.ReturnType == to || method.ReturnType == target);
        return fits ? new(kind, to, operand, method) : throw Mismatch(kind, method);
    }

    private static MethodInfo Find(Type from, Type to) =>
        MemberLookup.Operator("op_Implicit", to, from) ?? MemberLookup.Operator("op_Explicit", to, from);

    private static (bool IsBuiltIn, string Method) Meaning(ExpressionType kind, Type type) => kind switch
    {
        ExpressionType.Negate or ExpressionType.NegateChecked =>
            (TypeRules.IsArithmetic(type) && !TypeRules.IsUnsigned(type), "op_UnaryNegation"),
        ExpressionType.UnaryPlus => (TypeRules.IsArithmetic(type), "op_UnaryPlus"),
        ExpressionType.Not => (TypeRules.IsInteger(type) || TypeRules.IsBoolean(type), "op_LogicalNot"),
        ExpressionType.OnesComplement => (TypeRules.IsInteger(type), "op_OnesComplement"),
        ExpressionType.IsTrue => (TypeRules.IsBoolean(type), "op_True"),
        ExpressionType.IsFalse => (TypeRules.IsBoolean(type), "op_False"),
        ExpressionType.Increment or ExpressionType.PreIncrementAssign or ExpressionType.PostIncrementAssign =>
            (TypeRules.IsArithmetic(type), "op_Increment"),
        ExpressionType.Decrement or ExpressionType.PreDecrementAssign or ExpressionType.PostDecrementAssign =>
            (TypeRules.IsArithmetic(type), "op_Decrement"),
        _ => throw new ArgumentException($"Unhandled unary: {kind}", "unaryType"),
    };

    private static InvalidOperationException Mismatch(ExpressionType kind, MethodInfo method) =>
        new($"The operands for operator '{kind}' do not match the parameters of method '{method.Name}'.");
}
