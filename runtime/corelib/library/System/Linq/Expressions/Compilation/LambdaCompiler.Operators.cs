using System.Reflection.Emit;

namespace System.Linq.Expressions;

// Operators and conversions that are not lifted.
internal sealed partial class LambdaCompiler
{
    /// <summary>How a primitive or an enum is named in a <c>conv</c> instruction.</summary>
    private static string SuffixOf(Type type) => Type.GetTypeCode(type) switch
    {
        TypeCode.SByte => "i1",
        TypeCode.Byte or TypeCode.Boolean => "u1",
        TypeCode.Int16 => "i2",
        TypeCode.UInt16 or TypeCode.Char => "u2",
        TypeCode.Int32 => "i4",
        TypeCode.UInt32 => "u4",
        TypeCode.Single => "r4",
        TypeCode.Double => "r8",
        _ => TypeRules.IsUnsigned(type) ? "u8" : "i8",
    };

    private void EmitBinary(BinaryExpression node)
    {
        if (node.Method is not null)
        {
            EmitCall(null, node.Method, [node.Left, node.Right]);
            return;
        }

        EmitOperands(null, [node.Left, node.Right], null);
        EmitInstruction(node.NodeType, node.Left.Type);
    }

    private void EmitInstruction(ExpressionType kind, Type type)
    {
        string name = BinaryOperators.Spelling(kind).Instruction;
        bool isChecked = name.EndsWith(".ovf"), isFloat = TypeRules.IsFloat(type);
        bool isInclusive = kind is ExpressionType.LessThanOrEqual or ExpressionType.GreaterThanOrEqual;
        bool hasUnsignedForm = isChecked || name is "div" or "rem" or "shr" or "clt" or "cgt";

        // `a <= b` is written as `!(a > b)`, whose inner test must also hold for NaN.
        bool usesUnsignedForm = isFloat ? isInclusive : hasUnsignedForm && TypeRules.IsUnsigned(type);
        il.Emit(Named(usesUnsignedForm ? name + ".un" : isFloat && isChecked ? name[..3] : name));
        if (isInclusive || kind == ExpressionType.NotEqual)
        {
            EmitLogicalNot();
        }
        else if (!BinaryOperators.IsComparison(kind))
        {
            Narrow(type, isChecked);
        }
    }

    private void EmitUnary(UnaryExpression node)
    {
        switch (node.NodeType)
        {
            case var _ when node.Method is not null:
                EmitCall(null, node.Method, [node.Operand]);
                break;
            case ExpressionType.Quote:
                EmitQuote(node);
                break;
            case ExpressionType.Throw:
                EmitOperands(node.Operand, [], null);
                il.Emit(node.Operand is null ? OpCodes.Rethrow : OpCodes.Throw);
                break;
            case ExpressionType.TypeAs:
                EmitTypeTest(node.Operand, node.Type);
                il.Emit(OpCodes.Unbox_Any, node.Type);
                break;
            case ExpressionType.NegateChecked when !TypeRules.IsFloat(node.Type):
                Emit(Expression.SubtractChecked(Expression.Default(node.Type), node.Operand));
                break;
            default:
                Emit(node.Operand);
                ApplyUnary(node.NodeType, node.Operand.Type, node.Type);
                break;
        }
    }

    private void ApplyUnary(ExpressionType kind, Type from, Type to)
    {
        switch (kind)
        {
            case ExpressionType.Convert or ExpressionType.ConvertChecked or ExpressionType.Unbox when from != to:
                EmitConversion(from, to, kind == ExpressionType.ConvertChecked);
                break;
            case ExpressionType.ArrayLength:
                il.Emit(OpCodes.Ldlen);
                break;
            case ExpressionType.Not or ExpressionType.IsFalse when to == typeof(bool):
                EmitLogicalNot();
                break;
            case ExpressionType.Not or ExpressionType.OnesComplement:
                il.Emit(OpCodes.Not);
                Narrow(to, false);
                break;
            case ExpressionType.Negate or ExpressionType.NegateChecked:
                il.Emit(OpCodes.Neg);
                Narrow(to, false);
                break;
            case ExpressionType.Increment or ExpressionType.Decrement:
                il.Emit(OpCodes.Ldc_I4_1);
                EmitConversion(typeof(int), to, false);
                EmitInstruction(kind == ExpressionType.Increment ? ExpressionType.Add : ExpressionType.Subtract, to);
                break;
        }
    }

    private void EmitConversion(Type from, Type to, bool isChecked)
    {
        if (!from.IsValueType || !to.IsValueType)
        {
            il.Emit(OpCodes.Box, from);
            il.Emit(OpCodes.Unbox_Any, to);
            return;
        }

        bool isUnsigned = TypeRules.IsUnsigned(from);
        string suffix = SuffixOf(to);
        if (TypeRules.IsFloat(to) && isUnsigned)
        {
            il.Emit(OpCodes.Conv_R_Un);
        }

        // An integer widens by its own sign.
        il.Emit(Named(
            isChecked && !TypeRules.IsFloat(to) ? "conv.ovf." + suffix + (isUnsigned ? ".un" : "")
                : suffix is "i8" or "u8" && !TypeRules.IsFloat(from) ? (isUnsigned ? "conv.u8" : "conv.i8")
                : "conv." + suffix));
    }

    /// <summary>Leaves the value as an object if it has the type, and else null.</summary>
    private void EmitTypeTest(Expression value, Type type)
    {
        Emit(value);
        il.Emit(OpCodes.Box, value.Type);
        il.Emit(OpCodes.Isinst, type);
    }

    private void EmitLogicalNot()
    {
        il.Emit(OpCodes.Ldc_I4_0);
        il.Emit(OpCodes.Ceq);
    }

    /// <summary>Instructions compute in 32 bits at least.</summary>
    private void Narrow(Type type, bool isChecked)
    {
        if (SuffixOf(type) is [_, '1' or '2'] suffix)
        {
            il.Emit(Named((isChecked ? "conv.ovf." : "conv.") + suffix));
        }
    }
}
