using System.Reflection;

namespace System.Linq.Expressions;

/// <summary>Chooses what a binary operator means: an instruction or a method, on values or lifted over null.</summary>
internal static class BinaryOperators
{
    public static BinaryExpression Make(
        ExpressionType kind, Expression left, Expression right, bool liftToNull, MethodInfo method,
        LambdaExpression conversion)
    {
        var operation = WithoutAssignment(kind);
        Type first = Require.Readable(left, "left").Type, second = Require.Readable(right, "right").Type;
        liftToNull |= !IsComparison(operation);
        var type = method is null ? BuiltInResult(operation, first, second) : null;
        if (type is null)
        {
            method ??= FindMethod(operation, first, second);
            type = method is not null ? ResultOf(method, kind, first, second, liftToNull)
                : IsEquality(operation) && ComparesIdentity(left, right) ? typeof(bool)
                : throw new InvalidOperationException(
                    $"The binary operator {kind} is not defined for the types '{first}' and '{second}'.");
        }

        if (method is null && liftToNull && (TypeRules.IsNullable(first) || TypeRules.IsNullable(second)))
        {
            type = TypeRules.WithNull(type);
        }

        if (operation == kind)
        {
            return new(kind, type, left, right, method, null);
        }

        return TypeRules.Holds(Require.Writable(left, "left").Type, conversion?.ReturnType ?? type)
            ? new(kind, first, left, right, method, conversion)
            : throw Require.TypesDiffer();
    }

    public static BinaryExpression OfReferences(ExpressionType kind, Expression left, Expression right) =>
        AreComparableReferences(Require.Readable(left, "left").Type, Require.Readable(right, "right").Type)
            ? new(kind, typeof(bool), left, right, null, null)
            : throw new InvalidOperationException(
                $"Reference equality is not defined for the types '{left.Type}' and '{right.Type}'.");

    public static bool IsEquality(ExpressionType kind) => kind is ExpressionType.Equal or ExpressionType.NotEqual;

    public static bool IsComparison(ExpressionType kind) =>
        IsEquality(kind) || kind is ExpressionType.LessThan or ExpressionType.LessThanOrEqual
            or ExpressionType.GreaterThan or ExpressionType.GreaterThanOrEqual;

    /// <summary>The operator of a compound assignment; any other kind itself.</summary>
    public static ExpressionType WithoutAssignment(ExpressionType kind) => kind switch
    {
        ExpressionType.AddAssign => ExpressionType.Add,
        ExpressionType.AddAssignChecked => ExpressionType.AddChecked,
        ExpressionType.SubtractAssign => ExpressionType.Subtract,
        ExpressionType.SubtractAssignChecked => ExpressionType.SubtractChecked,
        ExpressionType.MultiplyAssign => ExpressionType.Multiply,
        ExpressionType.MultiplyAssignChecked => ExpressionType.MultiplyChecked,
        ExpressionType.DivideAssign => ExpressionType.Divide,
        ExpressionType.ModuloAssign => ExpressionType.Modulo,
        ExpressionType.PowerAssign => ExpressionType.Power,
        ExpressionType.AndAssign => ExpressionType.And,
        ExpressionType.OrAssign => ExpressionType.Or,
        ExpressionType.ExclusiveOrAssign => ExpressionType.ExclusiveOr,
        ExpressionType.LeftShiftAssign => ExpressionType.LeftShift,
        ExpressionType.RightShiftAssign => ExpressionType.RightShift,
        _ => kind,
    };

    /// <summary>How an operator is printed, the method that defines it, and its instruction.</summary>
    public static (string Symbol, string Method, string Instruction) Spelling(ExpressionType kind) => kind switch
    {
        ExpressionType.Add => ("+", "op_Addition", "add"),
        ExpressionType.AddChecked => ("+", "op_Addition", "add.ovf"),
        ExpressionType.Subtract => ("-", "op_Subtraction", "sub"),
        ExpressionType.SubtractChecked => ("-", "op_Subtraction", "sub.ovf"),
        ExpressionType.Multiply => ("*", "op_Multiply", "mul"),
        ExpressionType.MultiplyChecked => ("*", "op_Multiply", "mul.ovf"),
        ExpressionType.Divide => ("/", "op_Division", "div"),
        ExpressionType.Modulo => ("%", "op_Modulus", "rem"),
        ExpressionType.Power => ("**", "op_Exponent", null),
        ExpressionType.And => ("&", "op_BitwiseAnd", "and"),
        ExpressionType.Or => ("|", "op_BitwiseOr", "or"),
        ExpressionType.ExclusiveOr => ("^", "op_ExclusiveOr", "xor"),
        ExpressionType.LeftShift => ("<<", "op_LeftShift", "shl"),
        ExpressionType.RightShift => (">>", "op_RightShift", "shr"),
        ExpressionType.AndAlso => ("AndAlso", "op_BitwiseAnd", null),
        ExpressionType.OrElse => ("OrElse", "op_BitwiseOr", null),
        ExpressionType.Equal => ("==", "op_Equality", "ceq"),
        ExpressionType.NotEqual => ("!=", "op_Inequality", "ceq"),
        ExpressionType.LessThan => ("<", "op_LessThan", "clt"),
        ExpressionType.LessThanOrEqual => ("<=", "op_LessThanOrEqual", "cgt"),
        ExpressionType.GreaterThan => (">", "op_GreaterThan", "cgt"),
        ExpressionType.GreaterThanOrEqual => (">=", "op_GreaterThanOrEqual", "clt"),
        ExpressionType.Coalesce => ("??", null, null),
        ExpressionType.Assign => ("=", null, null),
        _ => throw new ArgumentException($"Unhandled binary: {kind}", "binaryType"),
    };

    /// <summary>The type that an instruction gives, before any lifting; null if none applies.</summary>
    private static Type BuiltInResult(ExpressionType kind, Type left, Type right)
    {
        bool applies = kind switch
        {
            ExpressionType.LeftShift or ExpressionType.RightShift =>
                TypeRules.IsInteger(left) && TypeRules.WithoutNull(right) == typeof(int),
            _ when left != right || kind == ExpressionType.Power => false,
            ExpressionType.And or ExpressionType.Or or ExpressionType.ExclusiveOr =>
                TypeRules.IsInteger(left) || TypeRules.IsBoolean(left),
            ExpressionType.AndAlso or ExpressionType.OrElse => TypeRules.IsBoolean(left),
            _ when IsEquality(kind) => TypeRules.IsScalar(left) || left == typeof(object),
            _ when TypeRules.WithoutNull(left) == typeof(nint) || TypeRules.WithoutNull(left) == typeof(nuint) => true,
            _ when IsComparison(kind) => TypeRules.IsNumeric(left),
            _ => Spelling(kind).Instruction is not null && TypeRules.IsArithmetic(left),
        };
        return !applies ? null : IsComparison(kind) ? typeof(bool) : left;
    }

    private static MethodInfo FindMethod(ExpressionType kind, Type left, Type right)
    {
        var (name, first, second) = (Spelling(kind).Method, TypeRules.WithoutNull(left), TypeRules.WithoutNull(right));
        if (kind == ExpressionType.Power && left == right && first == typeof(double))
        {
            return typeof(Math).GetMethod("Pow");
        }

        return MemberLookup.Operator(name, null, left, right)
            ?? (first != left && second != right ? MemberLookup.Operator(name, null, first, second) : null);
    }

    private static Type ResultOf(MethodInfo method, ExpressionType kind, Type left, Type right, bool liftToNull)
    {
        var result = method.ReturnType;
        if (!method.IsStatic || result == typeof(void))
        {
            throw new ArgumentException(
                $"User-defined operator method '{method}' must be static, and not void.", "method");
        }

        if (MemberLookup.Takes(method, left, right))
        {
            return result;
        }

        if (TypeRules.IsNullable(left) && TypeRules.IsNullable(right) && !TypeRules.CanBeNull(result)
            && MemberLookup.Takes(method, TypeRules.WithoutNull(left), TypeRules.WithoutNull(right)))
        {
            return liftToNull || result != typeof(bool) ? TypeRules.WithNull(result) : result;
        }

        throw new InvalidOperationException(
            $"The operands for operator '{kind}' do not match the parameters of method '{method.Name}'.");
    }

    private static bool ComparesIdentity(Expression left, Expression right) =>
        AreComparableReferences(left.Type, right.Type)
            || (left is ConstantExpression { Value: null } && TypeRules.IsNullable(right.Type))
            || (right is ConstantExpression { Value: null } && TypeRules.IsNullable(left.Type));

    private static bool AreComparableReferences(Type left, Type right) =>
        !left.IsValueType && !right.IsValueType && TypeRules.ConvertsByReference(left, right);
}
