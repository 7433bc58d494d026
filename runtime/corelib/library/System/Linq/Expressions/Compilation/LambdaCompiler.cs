using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;

namespace System.Linq.Expressions;

/// <summary>Writes one lambda as a <see cref="DynamicMethod"/>, which is then verified like any other.</summary>
/// <remarks>
/// The stack is empty when the code of any node starts, so a node may hold a jump or a <c>try</c> wherever it stands.
/// The method's first argument is its environment: an array of the objects that it mentions, and of the boxes of the
/// variables that it captures.
/// </remarks>
internal sealed partial class LambdaCompiler
{
    private readonly HashSet<ParameterExpression> captured;
    private readonly DynamicMethod method;
    private readonly ILGenerator il;
    /// <summary>A constant stands for its value, and a variable for its box.</summary>
    private readonly List<Expression> environment = new();
    private readonly Dictionary<Expression, int> positions = new();

    private LambdaCompiler(LambdaExpression lambda, HashSet<ParameterExpression> captured)
    {
        this.captured = captured;
        var types = new Type[lambda.Parameters.Count + 1];
        types[0] = typeof(object[]);
        for (int i = 1; i < types.Length; i++)
        {
            types[i] = TypeRules.DeclaredType(lambda.Parameters[i - 1]);
        }

        method = new DynamicMethod(lambda.Name ?? "lambda_method", lambda.ReturnType, types);
        il = method.GetILGenerator();
        for (int i = 1; i < types.Length; i++)
        {
            DeclareParameter(lambda.Parameters[i - 1], i);
        }

        EmitAs(lambda.Body, method.ReturnType);
        il.Emit(OpCodes.Ret);
        CheckLabels();
    }

    public static Delegate Compile(LambdaExpression lambda)
    {
        var finder = new CaptureFinder();
        lambda = (LambdaExpression)finder.Visit(lambda);
        if (finder.Free is [var free, ..])
        {
            throw new InvalidOperationException(
                $"variable '{free.Name}' of type '{free.Type}' referenced from scope '{lambda.Name}', "
                    + "but it is not defined");
        }

        var compiler = new LambdaCompiler(lambda, finder.Captured);
        object[] values = new object[compiler.environment.Count];
        for (int i = 0; i < values.Length; i++)
        {
            values[i] = ((ConstantExpression)compiler.environment[i]).Value;
        }

        return compiler.method.CreateDelegate(lambda.Type, values);
    }

    /// <summary>An instruction that has no public name, or whose name is computed.</summary>
    private static OpCode Named(string name) => new(0, name);

    private static Expression Simplify(Expression node) => node switch
    {
        { CanReduce: true } => node.Reduce(),
        BinaryExpression binary => Lifting.Simplify(binary),
        UnaryExpression unary => Lifting.Simplify(unary),
        SwitchExpression choice => Reductions.OfSwitch(choice),
        TypeBinaryExpression { NodeType: ExpressionType.TypeEqual } test => Lifting.OfExactType(test),
        InvocationExpression { Expression: var callee } call => Expression.Call(
            TypeRules.Unquoted(callee.Type) == callee.Type
                ? callee
                : Expression.Convert(Expression.Call(callee, typeof(LambdaExpression).GetMethod("Compile", [])),
                    TypeRules.Unquoted(callee.Type)),
            TypeRules.InvokeOf(TypeRules.Unquoted(callee.Type)),
            call.Arguments),
        _ => null,
    };

    /// <summary>Leaves the node's value on the stack, unless the type is <c>void</c>.</summary>
    private void EmitAs(Expression node, Type type)
    {
        Emit(node);
        if (type == typeof(void) && node.Type != typeof(void))
        {
            il.Emit(OpCodes.Pop);
        }
    }

    private void Emit(Expression node)
    {
        switch (node)
        {
            case var _ when Simplify(node) is { } simpler:
                Emit(simpler);
                break;
            case ConstantExpression constant:
                EmitConstant(constant);
                break;
            case DefaultExpression or NewExpression { Constructor: null }:
                EmitDefault(node.Type);
                break;
            case ParameterExpression variable:
                Load(variable);
                break;
            case MemberExpression or IndexExpression or BinaryExpression { NodeType: ExpressionType.ArrayIndex }:
                EmitRead(node);
                break;
            case BinaryExpression { NodeType: ExpressionType.Assign } assignment:
                EmitAssignment(assignment.Left, assignment.Right);
                break;
            case BinaryExpression binary:
                EmitBinary(binary);
                break;
            case UnaryExpression unary:
                EmitUnary(unary);
                break;
            case TypeBinaryExpression test:
                EmitTypeTest(test.Expression, test.TypeOperand);
                il.Emit(OpCodes.Ldnull);
                il.Emit(OpCodes.Cgt_Un);
                break;
            case MethodCallExpression call:
                EmitCall(call.Object, call.Method, [.. call.Arguments]);
                break;
            case NewExpression creation:
                EmitOperands(null, [.. creation.Arguments], creation.Constructor);
                il.Emit(OpCodes.Newobj, creation.Constructor);
                break;
            case NewArrayExpression array:
                EmitNewArray(array);
                break;
            case LambdaExpression lambda:
                EmitLambda(lambda);
                break;
            default:
                EmitStatement(node);
                break;
        }
    }

    private void EmitConstant(ConstantExpression node)
    {
        object value = node.Value;
        switch (value?.GetType() == node.Type ? Type.GetTypeCode(node.Type) : TypeCode.Object)
        {
            case TypeCode.UInt64:
                il.Emit(OpCodes.Ldc_I8, (long)(ulong)value);
                break;
            case TypeCode.Int64:
                il.Emit(OpCodes.Ldc_I8, (long)value);
                break;
            case >= TypeCode.Boolean and <= TypeCode.UInt32:
                il.Emit(OpCodes.Ldc_I4, (int)Convert.ToInt64(value));
                break;
            case TypeCode.Single:
                il.Emit(OpCodes.Ldc_R4, (float)value);
                break;
            case TypeCode.Double:
                il.Emit(OpCodes.Ldc_R8, (double)value);
                break;
            case var _ when value is null:
                EmitDefault(node.Type);
                break;
            default:
                LoadFromEnvironment(node, node.Type);
                break;
        }
    }

    private void EmitDefault(Type type)
    {
        if (type != typeof(void))
        {
            // Nothing stores to this local.
            il.Emit(OpCodes.Ldloc, il.DeclareLocal(type));
        }
    }

    private void EmitNewArray(NewArrayExpression node)
    {
        if (node.NodeType == ExpressionType.NewArrayBounds)
        {
            EmitOperands(null, [.. node.Expressions], null);
            il.Emit(Named("array.new"), node.Type);
            return;
        }

        var element = node.Type.GetElementType();
        il.Emit(OpCodes.Ldc_I4, node.Expressions.Count);
        il.Emit(OpCodes.Newarr, element);
        var array = Spill(node.Type);
        for (int i = 0; i < node.Expressions.Count; i++)
        {
            Emit(node.Expressions[i]);
            var value = Spill(element);
            il.Emit(OpCodes.Ldloc, array);
            il.Emit(OpCodes.Ldc_I4, i);
            Unspill(value);
            il.Emit(OpCodes.Stelem, element);
        }

        Unspill(array);
    }

    private void EmitLambda(LambdaExpression lambda)
    {
        var inner = new LambdaCompiler(lambda, captured);
        EmitEnvironment(inner.environment);
        il.Emit(OpCodes.Constrained, lambda.Type);
        il.Emit(Named("newdelegate"), inner.method);
    }

    private void EmitQuote(UnaryExpression node)
    {
        var finder = new CaptureFinder();
        finder.Visit(node.Operand);
        if (finder.Free.Count == 0)
        {
            LoadFromEnvironment(Expression.Constant(node.Operand), node.Type);
            return;
        }

        Func<object[], Expression> tie = boxes => new Quotation(finder.Free, boxes).Visit(node.Operand);
        LoadFromEnvironment(Expression.Constant(tie), tie.GetType());
        EmitEnvironment([.. finder.Free]);
        il.Emit(OpCodes.Callvirt, TypeRules.InvokeOf(tie.GetType()));
        il.Emit(OpCodes.Castclass, node.Type);
    }

    private void EmitEnvironment(List<Expression> entries)
    {
        il.Emit(OpCodes.Ldc_I4, entries.Count);
        il.Emit(OpCodes.Newarr, typeof(object));
        for (int i = 0; i < entries.Count; i++)
        {
            il.Emit(OpCodes.Dup);
            il.Emit(OpCodes.Ldc_I4, i);
            if (entries[i] is ParameterExpression variable)
            {
                LoadBox(variable);
            }
            else
            {
                LoadFromEnvironment(entries[i], typeof(object));
            }

            il.Emit(OpCodes.Stelem_Ref);
        }
    }

    private void LoadFromEnvironment(Expression entry, Type type)
    {
        if (!positions.TryGetValue(entry, out int position))
        {
            positions[entry] = position = environment.Count;
            environment.Add(entry);
        }

        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldc_I4, position);
        il.Emit(OpCodes.Ldelem_Ref);
        il.Emit(OpCodes.Unbox_Any, type);
    }
}
