using System.Reflection.Emit;
using static System.Reflection.Emit.OpCodes;

// Writes a method that is well typed, and then usually damages it, so that most are just on one side of the verifier's
// line.
class RandomMethod
{
    static readonly Type[] Values =
    [
        typeof(int), typeof(long), typeof(byte), typeof(bool), typeof(double), typeof(float), typeof(object),
        typeof(string), typeof(Node), typeof(Leaf), typeof(Pair), typeof(Wide), typeof(int?), typeof(int[]),
        typeof(Node[]), typeof(Pair[]),
    ];
    static readonly Type[] Locals = [.. Values, .. Values.Select(type => type.MakeByRefType()), typeof(Span<Pair>)];
    static readonly Type[] Owners = [typeof(Node), typeof(Pair), typeof(Wide)];
    static readonly FieldInfo[] Fields = [.. Owners.SelectMany(type => type.GetFields())];
    static readonly MethodInfo[] Methods =
        [.. Owners.SelectMany(type => type.GetMethods().Where(method => method.DeclaringType == type))];

    static readonly OpCode[] Opcodes =
        [.. typeof(OpCodes).GetProperties().Select(property => (OpCode)property.GetValue(null))];

    readonly Random random;
    readonly DynamicMethod method =
        new("Random", typeof(object), [typeof(Node), typeof(int), typeof(Pair).MakeByRefType()]);
    readonly ILGenerator il;
    readonly List<Label> labels = [];
    /// <summary>
    /// An opcode and its operand; or, for an action, a label or the edge of a block, which is never damaged.
    /// </summary>
    readonly List<(OpCode Opcode, object Operand)> code = [];

    RandomMethod(int seed) => (random, il) = (new Random(seed), method.GetILGenerator());

    public static DynamicMethod Make(int seed)
    {
        var maker = new RandomMethod(seed);
        Array.ForEach(Locals, type => maker.il.DeclareLocal(type));
        for (int i = 0; i < Values.Length; i++)
        {
            maker.Fresh(Values[i]);
            maker.Add(Stloc, i).Add(Ldloca, i).Add(Stloc, Values.Length + i);
        }
        int setup = maker.code.Count;
        maker.Statements(3);
        maker.Value(typeof(object), 3).Add(Ret);
        for (int count = maker.random.Next(4);
            count > 0; count--) maker.Damage(maker.random.Next(setup, maker.code.Count));
        maker.code.ForEach(maker.Emit);
        return maker.method;
    }

    void Statements(int depth)
    {
        Label top = NewLabel(), middle = NewLabel(), end = NewLabel();
        Mark(top);
        for (int count = random.Next(1, 4); count > 0; count--)
        {
            var type = Pick(Values);
            _ = random.Next(depth > 0 ? 10 : 6) switch
            {
                0 => Value(type, 2).Add(Stloc, Array.IndexOf(Locals, type)),
                1 => Address(type, 2).Add(Stloc, Array.IndexOf(Locals, type.MakeByRefType())),
                2 or 3 => Address(type, 2).Value(type, 2).Add(Stobj, type),
                4 => Value(typeof(Node[]), 1).Index().Value(typeof(Node), 2).Add(Stelem_Ref),
                5 =>
                    Address(typeof(Pair), 2).Add(
                        Newobj, typeof(Span<Pair>).GetConstructor([typeof(Pair).MakeByRefType()])).Add(Stloc,
                        Locals.Length - 1),
                6 => Value(typeof(bool), 2).Add(Brtrue, Pick([top, middle, end])),
                7 => Index().Add(Switch, new[] { end, middle, top }),
                _ => Protect(depth - 1),
            };
        }
        Mark(middle);
        if (depth > 0) Statements(depth - 1);
        Mark(end);
    }

    RandomMethod Protect(int depth)
    {
        Edge(() => il.BeginExceptionBlock()).Statements(depth);
        _ = random.Next(4) switch
        {
            0 => Edge(il.BeginFinallyBlock),
            1 => Edge(il.BeginFaultBlock),
            2 =>
                Edge(
                    () =>
                        il.BeginCatchBlock(typeof(SystemException))).Add(Stloc, Array.IndexOf(Locals, typeof(object))),
            _ =>
                Edge(il.BeginExceptFilterBlock).Add(Pop).Value(typeof(bool), 2).Edge(
                    () => il.BeginCatchBlock(null)).Add(Pop),
        };
        Statements(depth);
        return Edge(il.EndExceptionBlock);
    }

    RandomMethod Value(Type type, int depth)
    {
        var callees = Array.FindAll(Methods, callee => callee.ReturnType == type);
        return (depth <= 0 ? random.Next(2) : random.Next(9)) switch
        {
            0 => Add(Ldloc, Array.IndexOf(Locals, type)),
            2 or 3 => Address(type, depth - 1).Add(Call, typeof(World).GetMethod("Collect")).Add(Ldobj, type),
            4 => Either(() => Value(type, depth - 1)),
            5 when callees.Length > 0 => Invoke(Pick(callees), depth - 1),
            6 => Value(type, depth - 1).Add(Box, type).Add(Unbox_Any, type),
            7 or 8 when type == typeof(object) && Pick(Values) is var any => Value(any, depth - 1).Add(Box, any),
            7 when type == typeof(bool) && Pick(Values[..6]) is var number =>
                Value(number, depth - 1).Value(number, 0).Add(Pick([Ceq, Clt, Cgt_Un])),
            7 when type == typeof(int) || type == typeof(long) =>
                Value(type, depth - 1).Value(type, 0).Add(Pick([OpCodes.Add, Mul, Xor, Shr, Rem_Un, Sub_Ovf])),
            8 when type == typeof(int) =>
                Value(Pick(Values[..6]), depth - 1).Add(Pick([Conv_I4, Conv_U1, Conv_I2, Conv_Ovf_I4])),
            _ => Fresh(type),
        };
    }

    RandomMethod Address(Type type, int depth)
    {
        var fields = Array.FindAll(Fields, field => field.FieldType == type);
        return (depth <= 0 ? random.Next(2) : random.Next(8)) switch
        {
            0 => Add(Ldloc, Array.IndexOf(Locals, type.MakeByRefType())),
            2 or 3 when fields.Length > 0 && Pick(fields) is var field =>
                Receiver(field.DeclaringType, depth - 1).Add(Ldflda, field),
            4 when Values.Contains(type.MakeArrayType()) =>
                Value(type.MakeArrayType(), depth - 1).Index().Add(Ldelema, type),
            5 when type.IsValueType && type != typeof(int?) => Value(type, depth - 1).Add(Box, type).Add(Unbox, type),
            6 => Either(() => Address(type, depth - 1)),
            7 when type == typeof(Pair) && random.Next(2) == 0 => Add(Ldarg_2),
            7 when type == typeof(Pair) =>
                Add(Ldloca, Locals.Length - 1).Add(Ldc_I4_0).Add(Call, typeof(Span<Pair>).GetMethod("get_Item")),
            _ => Add(Ldloca, Array.IndexOf(Locals, type)),
        };
    }

    RandomMethod Invoke(MethodInfo callee, int depth)
    {
        if (!callee.IsStatic) Receiver(callee.DeclaringType, depth);
        foreach (var type in callee.GetParameters().Select(parameter => parameter.ParameterType))
        {
            _ = type.IsByRef ? Address(type.GetElementType(), depth) : Value(type, depth);
        }
        return Add(callee.IsVirtual ? Callvirt : Call, callee);
    }

    /// <summary>The paths meet with whatever is on the stack below.</summary>
    RandomMethod Either(Func<RandomMethod> part)
    {
        Label other = NewLabel(), end = NewLabel();
        Value(typeof(bool), 0).Add(Brfalse, other);
        part().Add(Br, end).Mark(other);
        return part().Mark(end);
    }

    void Damage(int at)
    {
        var (opcode, operand) = code[at];
        var donor = code[random.Next(code.Count)];
        if (operand is Action || donor.Operand is Action) return;
        switch (random.Next(8))
        {
            case 0: code[at] = (Nop, null); break;
            case 1: code.Insert(at, donor); break;
            case 2: code[at] = donor; break;
            case 3: code.Insert(at, (Pick([Br, Leave, Brtrue]), Pick([.. labels]))); break;
            case 4: code[at] =
                (Pick(Array.FindAll(Opcodes, other => other.OperandType == opcode.OperandType)), operand); break;
            case 5: code.Insert(
                at, (Pick(Array.FindAll(Opcodes, other => other.OperandType == OperandType.InlineNone)), null)); break;
            default:
                code[at] = (opcode, operand switch
                {
                    Type => Pick(Locals),
                    FieldInfo => Pick(Fields),
                    MethodInfo => Pick(Methods),
                    Label => Pick([.. labels]),
                    int => random.Next(-1, Locals.Length + 1),
                    _ => operand,
                });
                break;
        }
    }

    void Emit((OpCode Opcode, object Operand) step)
    {
        switch (step.Operand)
        {
            case Action action: action(); break;
            case int number: il.Emit(step.Opcode, number); break;
            case Type type: il.Emit(step.Opcode, type); break;
            case FieldInfo field: il.Emit(step.Opcode, field); break;
            case MethodInfo callee: il.Emit(step.Opcode, callee); break;
            case ConstructorInfo callee: il.Emit(step.Opcode, callee); break;
            case Label label: il.Emit(step.Opcode, label); break;
            case Label[] table: il.Emit(step.Opcode, table); break;
            default: il.Emit(step.Opcode); break;
        }
    }

    /// <summary>Every cycle has a label, and so runs out of fuel.</summary>
    RandomMethod Mark(Label label) => Edge(() =>
    {
        il.MarkLabel(label);
        il.Emit(Call, typeof(World).GetMethod("Burn"));
    });

    RandomMethod Fresh(Type type) => Add(Call, typeof(World).GetMethod("Fresh").MakeGenericMethod(type));

    RandomMethod Receiver(Type type, int depth) =>
        type.IsValueType ? Address(type, depth) : random.Next(2) == 0 ? Add(Ldarg_0) : Value(type, depth);

    RandomMethod Index() => random.Next(4) == 0 ? Add(Ldarg_1) : Add(Ldc_I4, random.Next(3));

    RandomMethod Edge(Action action) => Add(Nop, action);

    RandomMethod Add(OpCode opcode, object operand = null)
    {
        code.Add((opcode, operand));
        return this;
    }

    Label NewLabel()
    {
        labels.Add(il.DefineLabel());
        return labels[^1];
    }

    T Pick<T>(T[] choices) => choices[random.Next(choices.Length)];
}
