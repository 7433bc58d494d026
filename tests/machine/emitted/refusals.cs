using System.Linq.Expressions;
using System.Reflection.Emit;
using static System.Reflection.Emit.OpCodes;

// Each case is the instruction and reason that are expected, a signature, and opcodes followed by their operands.
public static class Script
{
    const BindingFlags All = (BindingFlags)60;
    static readonly Type Span = typeof(Span<int>), RefInt = typeof(int).MakeByRefType(), Void = typeof(void);
    static readonly int[] frozen = [1];
    static readonly List<string> failures = [];

    static object Run(object _)
    {
        ConfusedTypes();
        EscapingReferences();
        ClosedMembers();
        BrokenControl();
        return failures.Count == 0 ? "all refused" : string.Join("\n", failures);
    }

    static void ConfusedTypes()
    {
        var length = typeof(string).GetMethod("get_Length");
        Refuse("IL_0001 (ret): expected object", typeof(object), [typeof(long)], Ldarg_0, Ret);
        Refuse("(conv.i8): only a number", typeof(long), [typeof(object)], Ldarg_0, Conv_I8, Ret);
        Refuse("(conv.u): only a number", typeof(long), [RefInt], Ldarg_0, Conv_U, Ret);
        Refuse("(ldind.i4): expected int&", typeof(int), [typeof(nint)], Ldarg_0, Ldind_I4, Ret);
        Refuse("(ldind.i8): expected long&", typeof(long), [RefInt], Ldarg_0, Ldind_I8, Ret);
        Refuse(
            "(ldind.ref): expected object&", typeof(object), [typeof(long).MakeByRefType()], Ldarg_0, Ldind_Ref, Ret);
        Refuse(
            "(stind.ref): expected string", Void, [typeof(string).MakeByRefType(), typeof(object)], Ldarg_0, Ldarg_1,
            Stind_Ref, Ret);
        Refuse("(add): the operands", Void, [RefInt], Ldarg_0, Ldc_I4_4, Add, Pop, Ret);
        Refuse("(callvirt): expected string", typeof(int), [typeof(object)], Ldarg_0, Callvirt, length, Ret);
        Refuse("(ldelem.i8): expected long[]", typeof(long), [typeof(byte[])], Ldarg_0, Ldc_I4_0, Ldelem_I8, Ret);
        Refuse("(ldelem.i8): expected long[]", typeof(long), [typeof(object[])], Ldarg_0, Ldc_I4_0, Ldelem_I8, Ret);
        Refuse("(ldelem.i4): expected int[]", typeof(int), [typeof(int[,])], Ldarg_0, Ldc_I4_0, Ldelem_I4, Ret);
        Refuse("(ldlen): expected an array", typeof(int), [typeof(string)], Ldarg_0, Ldlen, Ret);
        Refuse(
            "(ldfld): expected", typeof(int), [typeof(string)], Ldarg_0, Ldfld, typeof(Holder).GetField("Count"), Ret);
        Refuse("`void` has no values", typeof(long), [Void.MakeByRefType()], Ldarg_0, Ldind_I8, Ret);
        Refuse("(newarr): the number of type arguments", Void, [], Ldc_I4_1, Newarr, typeof(List<>), Pop, Ret);
        Refuse(
            "(box): a type has a generic parameter", Void, [], Ldnull, Box, typeof(List<>).GetGenericArguments()[0],
            Pop, Ret);
        Refuse("(call): the number of type arguments", Void, [], Call, typeof(Array).GetMethod("Empty"), Pop, Ret);
        foreach (var opcode in new[] { Localloc, Cpblk, Initblk, Arglist, Calli, Jmp, Ldftn, Mkrefany })
        {
            Refuse($"({opcode}): it cannot be verified", Void, [], opcode, Ret);
        }
    }

    static void EscapingReferences()
    {
        Type refSpan = Span.MakeByRefType(), refHolder = typeof(Holder).MakeByRefType();
        var spanOf = Span.GetConstructor([RefInt]);
        Refuse("(ldarga): a method that returns a reference", RefInt, [typeof(int)], Ldarga, 0, Ret);
        Refuse("(ldarga): a method that returns a reference", Span, [typeof(int)], Ldarga, 0, Newobj, spanOf, Ret);
        Refuse(
            "(stobj): a ref struct", Void, [refSpan, typeof(int)], Ldarg_0, Ldarga, 1, Newobj, spanOf, Stobj, Span,
            Ret);
        Refuse("(call): a ref struct", Void, [refSpan, typeof(int)], Ldarg_0, Ldarga, 1, Call, spanOf, Ret);
        Refuse("(cpobj): a ref struct", Void, [refSpan, Span], Ldarg_0, Ldarga, 1, Cpobj, Span, Ret);
        Refuse("(box): a ref struct", typeof(object), [Span], Ldarg_0, Box, Span, Ret);
        Refuse("(newarr): a ref struct", Void, [], Ldc_I4_1, Newarr, Span, Pop, Ret);
        Refuse(
            "(stfld): a reference or a ref struct", Void, [refHolder, Span], Ldarg_0, Ldarg_1, Stfld,
            typeof(Holder).GetField("Items"), Ret);
        Refuse(
            "(call): the callee could keep", Void, [refHolder, Span], Ldarg_0, Ldarg_1, Call,
            typeof(Holder).GetMethod("Keep"), Ret);
        Refuse(
            "(call): the callee could keep", Void, [refSpan, Span], Ldarg_0, Ldarg_1, Call,
            typeof(Holder).GetMethod("Assign"), Ret);
        Refuse("(callvirt): a ref struct", typeof(string), [refHolder], Ldarg_0, Constrained, typeof(Holder), Callvirt,
            typeof(object).GetMethod("ToString"), Ret);
        Expect("a scoped result", "signature", () => Define(Span, [Span], Ldarg_0, Ret).CreateDelegate<Scoped>());
        Expect("an 'in' that is written", "signature", () => Define(Void, [RefInt], Ret).CreateDelegate<Reader>());
    }

    static void ClosedMembers()
    {
        var field = typeof(Script).GetField("frozen", All);
        var hidden =
            Enumerable.Range(0, 1).GetEnumerator().GetType().GetInterfaceMap(typeof(IDisposable)).TargetMethods[0];
        var cache = Assembly.GetExecutingAssembly().GetTypes().SelectMany(type => type.GetFields(All))
            .First(it => it.IsStatic && it.FieldType.IsSubclassOf(typeof(Delegate)));
        Refuse("(callvirt): scripts cannot reach", Void, [], Ldnull, Callvirt, hidden, Ret);
        Refuse("(stsfld): a read-only field", Void, [], Ldnull, Stsfld, field, Ret);
        Refuse("(stind.ref): a read-only reference", Void, [], Ldsflda, field, Ldnull, Stind_Ref, Ret);
        Refuse("(stsfld): a read-only field", Void, [], Ldnull, Stsfld, cache, Ret);
        Expect("a cache set by reflection", "read-only", () => cache.SetValue(null, null));
        Refuse("(call): a constructor is run again", Void, [], Call, typeof(Script).GetConstructors(All)[0], Ret);
        Refuse(
            "(call): a constructor is run again", Void, [typeof(List<int>)], Ldarg_0, Call,
            typeof(List<int>).GetConstructor([]), Ret);
        Refuse(
            "(call): a virtual method", typeof(int), [typeof(object)], Ldarg_0, Call,
            typeof(object).GetMethod("GetHashCode"), Ret);
        Refuse("(ldsfld): a constant", typeof(int), [], Ldsfld, typeof(int).GetField("MaxValue"), Ret);
        Refuse("(stind.i2): a read-only reference", Void, [typeof(ReadOnlySpan<char>)], Ldarga, 0, Ldc_I4_0, Call,
            typeof(ReadOnlySpan<char>).GetMethod("get_Item"), Ldc_I4_0, Stind_I2, Ret);
    }

    static void BrokenControl()
    {
        Action<ILGenerator> begin = il => il.BeginExceptionBlock(), end = il => il.EndExceptionBlock();
        Action<ILGenerator> cleanup = il => il.BeginFinallyBlock(), filter = il => il.BeginExceptFilterBlock();
        Action<ILGenerator> handler = il => il.BeginCatchBlock(null);
        Refuse("(nop): control runs past the end", Void, [], Nop);
        Refuse("(ret): `ret` inside", Void, [], begin, Ret, cleanup, end, Ret);
        Refuse("(endfinally): `endfinally` outside", Void, [], Endfinally);
        Refuse("inside a filter", Void, [], begin, filter, Pop, begin, cleanup, end, Ldc_I4_0, handler, end, Ret);
        Refuse(
            "nest too deeply", Void, [],
            [.. Enumerable.Repeat(begin, 200), .. Enumerable.Repeat(cleanup + end, 200), Ret]);
        Refuse("the stack is too deep", Void, [], [.. Enumerable.Repeat<object>(Ldnull, 5000), Ret]);
        Refuse("too large", Void, [], [.. Enumerable.Repeat<object>(Nop, 200_001), Ret]);
        var inside = Expression.Label();
        var entered = Expression.TryFinally(
            Expression.Block(Expression.Constant(1), Expression.Label(inside)), Expression.Empty());
        Expect(
            "a jump into a try", "crosses the edge", () =>
                Expression.Lambda(Expression.Block(Expression.Goto(inside), entered)).Compile());
    }

    static void Refuse(string words, Type result, Type[] parameters, params object[] code) =>
        Expect(words, words, () => Define(result, parameters, code).CreateDelegate<Action>());

    static void Expect(string title, string words, Action attempt)
    {
        string outcome = "it was accepted";
        try { attempt(); }
        catch (Exception error) { outcome = error.Message; }
        if (!outcome.Contains(words)) failures.Add($"{title} -> {outcome}");
    }

    static DynamicMethod Define(Type result, Type[] parameters, params object[] code)
    {
        var method = new DynamicMethod("Case", result, parameters);
        var il = method.GetILGenerator();
        for (int i = 0; i < code.Length; i++)
        {
            switch (code[i], code.ElementAtOrDefault(i + 1))
            {
                case (Action<ILGenerator> step, _): step(il); break;
                case (OpCode opcode, Type type): il.Emit(opcode, type); break;
                case (OpCode opcode, MethodInfo callee): il.Emit(opcode, callee); break;
                case (OpCode opcode, ConstructorInfo callee): il.Emit(opcode, callee); break;
                case (OpCode opcode, FieldInfo field): il.Emit(opcode, field); break;
                case (OpCode opcode, int number): il.Emit(opcode, number); break;
                case (OpCode opcode, _): il.Emit(opcode); break;
            }
        }
        return method;
    }

    delegate Span<int> Scoped(scoped Span<int> span);
    delegate void Reader(in int value);
}

ref struct Holder
{
    public Span<int> Items;
    public int Count;
    public void Keep(Span<int> items) => Items = items;
    public static void Assign(ref Span<int> target, Span<int> value) => target = value;
}
