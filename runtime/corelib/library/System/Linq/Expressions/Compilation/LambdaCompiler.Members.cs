using System.Reflection;
using System.Reflection.Emit;

namespace System.Linq.Expressions;

// Operands, calls, and the places that can be read, written or pointed to.
internal sealed partial class LambdaCompiler
{
    private static Expression OwnerOf(Expression place) =>
        (place as MemberExpression)?.Expression ?? (place as IndexExpression)?.Object
            ?? (place as BinaryExpression)?.Left;

    private static Expression[] IndicesOf(Expression place) => place switch
    {
        IndexExpression index => [.. index.Arguments],
        BinaryExpression element => [element.Right],
        _ => [],
    };

    /// <summary>Null for an array's element.</summary>
    private static MemberInfo MemberOf(Expression place) =>
        (place as MemberExpression)?.Member ?? (place as IndexExpression)?.Indexer;

    private void EmitRead(Expression place)
    {
        switch (MemberOf(place))
        {
            case PropertyInfo property:
                EmitCall(OwnerOf(place), property.GetMethod, IndicesOf(place));
                break;
            case FieldInfo { IsLiteral: true } constant:
                Emit(Expression.Constant(constant.GetValue(null), place.Type));
                break;
            case FieldInfo field:
                EmitOperands(null, field.IsStatic ? [] : [OwnerOf(place)], null);
                il.Emit(field.IsStatic ? OpCodes.Ldsfld : OpCodes.Ldfld, field);
                break;
            default:
                EmitOperands(OwnerOf(place), IndicesOf(place), null);
                il.Emit(Named("array.get"), OwnerOf(place).Type);
                break;
        }
    }

    private void EmitAssignment(Expression place, Expression value)
    {
        if (place is ParameterExpression variable)
        {
            Emit(value);
            il.Emit(OpCodes.Dup);
            Store(variable);
            return;
        }

        var (owner, member) = (OwnerOf(place), MemberOf(place));
        EmitOperands(owner, [.. IndicesOf(place), value], null);
        il.Emit(OpCodes.Dup);
        var stored = Spill(place.Type);
        switch (member)
        {
            case PropertyInfo property:
                Invoke(owner, property.SetMethod);
                break;
            case FieldInfo field:
                il.Emit(field.IsStatic ? OpCodes.Stsfld : OpCodes.Stfld, field);
                break;
            default:
                il.Emit(Named("array.set"), owner.Type);
                break;
        }

        Unspill(stored);
    }

    /// <summary>What is no variable of this type, or is read-only, is copied.</summary>
    private void EmitAddress(Expression node, Type type)
    {
        switch (node.Type == type ? node : null)
        {
            case ParameterExpression variable:
                LoadAddress(variable);
                break;
            case MemberExpression { Member: FieldInfo { IsInitOnly: false, IsLiteral: false } field } member:
                EmitOperands(member.Expression, [], null);
                il.Emit(field.IsStatic ? OpCodes.Ldsflda : OpCodes.Ldflda, field);
                break;
            case IndexExpression { Indexer: null } or BinaryExpression { NodeType: ExpressionType.ArrayIndex }:
                EmitOperands(OwnerOf(node), IndicesOf(node), null);
                il.Emit(Named("array.address"), OwnerOf(node).Type);
                break;
            case UnaryExpression { NodeType: ExpressionType.Unbox } box when !TypeRules.IsNullable(type):
                Emit(box.Operand);
                il.Emit(OpCodes.Unbox, type);
                break;
            default:
                var copy = il.DeclareLocal(type);
                Emit(node);
                il.Emit(OpCodes.Stloc, copy);
                il.Emit(OpCodes.Ldloca, copy);
                break;
        }
    }

    private void EmitCall(Expression receiver, MethodInfo callee, Expression[] arguments)
    {
        EmitOperands(receiver, arguments, callee);
        Invoke(receiver, callee);
    }

    private void Invoke(Expression receiver, MethodInfo callee)
    {
        if (receiver is { Type.IsValueType: true } && receiver.Type != callee.DeclaringType)
        {
            il.Emit(OpCodes.Constrained, receiver.Type);
        }

        il.Emit(receiver is null ? OpCodes.Call : OpCodes.Callvirt, callee);
    }

    /// <summary>
    /// Leaves a receiver and operands on the stack. A struct receiver is an address, as is what the callee takes by
    /// reference. Operands wait in temporaries until only constants and variables are left to evaluate.
    /// </summary>
    private void EmitOperands(Expression receiver, Expression[] operands, MethodBase callee)
    {
        Expression[] all = receiver is null ? operands : [receiver, .. operands];
        int first = all.Length - operands.Length, lastComplex = all.Length - 1;
        while (lastComplex > 0 && all[lastComplex] is ConstantExpression or ParameterExpression)
        {
            lastComplex--;
        }

        var waiting = new LocalBuilder[lastComplex > 0 ? lastComplex + 1 : 0];
        for (int i = 0; i < all.Length; i++)
        {
            var type = i < first && receiver.Type.IsValueType ? receiver.Type.MakeByRefType()
                : i < first || callee is null ? all[i].Type
                : callee.Signature[i - first].ParameterType;
            EmitOperand(all[i], type, i >= first && callee?.Signature[i - first].IsIn == false);
            if (i < waiting.Length)
            {
                waiting[i] = Spill(type);
            }

            for (int reloaded = 0; i == lastComplex && reloaded < waiting.Length; reloaded++)
            {
                Unspill(waiting[reloaded]);
            }
        }
    }

    private void EmitOperand(Expression operand, Type type, bool mayBeWritten)
    {
        if (!type.IsByRef)
        {
            Emit(operand);
        }
        else if (mayBeWritten && MemberOf(operand) is PropertyInfo { CanWrite: true } property)
        {
            throw new NotSupportedException($"The property '{property.Name}' cannot be passed by reference.");
        }
        else
        {
            EmitAddress(operand, type.GetElementType());
        }
    }
}
