// DynamicMethod and ILGenerator: instructions, members, exception blocks, delegates, and the generator's own errors.
using System.Reflection;
using System.Reflection.Emit;
using static System.Reflection.Emit.OpCodes;

const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.Static | BindingFlags.NonPublic;

var gcd = Make<Func<int, int, int>>(il =>
{
    Label test = il.DefineLabel(), body = il.DefineLabel();
    il.Emit(Br_S, test);
    il.MarkLabel(body);
    All(il, Ldarg_1, Ldarg_0, Ldarg_1, Rem);
    il.Emit(Starg_S, (byte)1);
    il.Emit(Starg, (short)0);
    il.MarkLabel(test);
    il.Emit(Ldarg_1);
    il.Emit(Brtrue, body);
    All(il, Ldarg_0, Ret);
});
long total = 0;
for (int i = 1; i < 20_000; i++) total += gcd(i, 360);
Console.WriteLine($"gcd {gcd(84, 36)} {total}");

foreach (var op in new[] { Add, Sub, Mul, Div, Div_Un, Rem, Rem_Un, And, Or, Xor, Shl, Shr, Shr_Un, Ceq, Cgt, Cgt_Un, Clt,
    Clt_Un, Add_Ovf, Add_Ovf_Un, Sub_Ovf, Sub_Ovf_Un, Mul_Ovf, Mul_Ovf_Un })
{
    var apply = Make<Func<int, int, int>>(il => All(il, Ldarg_0, Ldarg_1, op, Ret));
    Console.WriteLine($"{op} {Try(() => apply(-17, 5))} {Try(() => apply(int.MaxValue, 3))}");
}

foreach (var op in new[] { Conv_I1, Conv_U1, Conv_I2, Conv_U2, Conv_U4, Conv_I8, Conv_U8, Conv_I, Conv_U, Conv_Ovf_I1,
    Conv_Ovf_U1, Conv_Ovf_U2_Un, Conv_Ovf_I4_Un, Conv_Ovf_U4, Conv_Ovf_I8_Un, Conv_Ovf_U8, Conv_R_Un, Conv_R4 })
{
    var convert = Make<Func<int, long>>(il => All(il, Ldarg_0, op, Conv_I8, Ret));
    Console.WriteLine($"{op} {Try(() => convert(-2))} {Try(() => convert(200))}");
}

foreach (var op in new[] { Beq, Bne_Un, Blt, Blt_Un, Ble_S, Ble_Un, Bgt, Bgt_Un_S, Bge, Bge_Un })
{
    var test = Make<Func<double, float, bool>>(il =>
    {
        var taken = il.DefineLabel();
        All(il, Ldarg_0, Ldarg_1);
        il.Emit(op, taken);
        All(il, Ldc_I4_0, Ret);
        il.MarkLabel(taken);
        All(il, Ldc_I4_1, Ret);
    });
    Console.WriteLine($"{op} {test(1, 2)} {test(2, 2)} {test(double.NaN, 2)}");
}

Console.WriteLine(Make<Func<string>>(il =>
{
    il.Emit(Ldc_R8, 1.5);
    il.Emit(Ldc_I4_S, (sbyte)-3);
    il.Emit(Conv_I8);
    il.Emit(Ldstr, "text");
    il.Emit(Ldc_I4_1);
    il.Emit(Call, typeof(Counter).GetMethod("Show"));
    il.Emit(Ret);
})());

var pick = Make<Func<int, string>>(il =>
{
    Label[] cases = [il.DefineLabel(), il.DefineLabel()];
    il.Emit(Ldarg_0);
    il.Emit(Switch, cases);
    All(il, Ldnull, Ret);
    foreach (var (label, name) in cases.Zip(["zero", "one"]))
    {
        il.MarkLabel(label);
        il.Emit(Ldstr, name);
        il.Emit(Ret);
    }
});
Console.WriteLine($"switch {pick(0)} {pick(1)} [{pick(-1)}]");

Console.WriteLine(Make<Func<bool[], char[], Color[], string[], string>>(il =>
{
    All(il, Ldarg_0, Ldc_I4_0, Ldc_I4_1, Stelem_I1, Ldarg_2, Ldc_I4_0, Ldarg_1, Ldc_I4_0, Ldelem_U2, Ldarg_0, Ldc_I4_0,
        Ldelem_U1, Add, Stelem_I4, Ldarg_3, Ldc_I4_0, Ldarg_3, Dup, Ldlen, Conv_I4, Ldc_I4_1, Sub, Ldelem_Ref, Stelem_Ref,
        Ldarg_3, Ldc_I4_0, Ldelem_Ref, Ldarg_2, Ldc_I4_0);
    il.Emit(Ldelema, typeof(Color));
    il.Emit(Constrained, typeof(Color));
    il.Emit(Callvirt, typeof(object).GetMethod("ToString"));
    il.Emit(Call, typeof(string).GetMethod("Concat", [typeof(string), typeof(string)]));
    il.Emit(Ret);
})([false], ['\u0001'], [Color.Red], ["first", "last "]));

var counter = new Counter();
Make<Action<Counter, int>>(il =>
{
    All(il, Ldarg_0, Ldarg_1);
    il.Emit(Stfld, typeof(Counter).GetField("step", Hidden));
    il.Emit(Ldarg_0);
    il.Emit(Call, typeof(Counter).GetMethod("Advance", Hidden));
    il.Emit(Ret);
})(counter, 7);
var count = Make<FieldOf>(il =>
{
    il.Emit(Ldarg_0);
    il.Emit(Ldflda, typeof(Counter).GetField("count", Hidden));
    il.Emit(Ret);
});
count(counter) += 100;
Console.WriteLine($"private {counter}");

Console.WriteLine(Make<Func<object>>(il =>
{
    var point = il.DeclareLocal(typeof(Point));
    il.Emit(Ldloca_S, point);
    All(il, Ldc_I4_3, Ldc_I4_4);
    il.Emit(Call, typeof(Point).GetConstructors()[0]);
    il.Emit(Ldloc_0);
    il.Emit(Box, typeof(Point));
    il.Emit(Dup);
    il.Emit(Unbox, typeof(Point));
    il.Emit(Call, typeof(Point).GetMethod("Swap"));
    il.Emit(Ret);
})());

Console.WriteLine(Make<Func<object, bool>>(il =>
{
    il.Emit(Ldarg_0);
    il.Emit(Isinst, typeof(IComparable));
    All(il, Ldnull, Cgt_Un, Ret);
})(5));
Console.WriteLine(Make<Func<Type>>(il =>
{
    il.Emit(Ldtoken, typeof(List<>));
    il.Emit(Call, typeof(Type).GetMethod("GetTypeFromHandle"));
    il.Emit(Ret);
})());
Console.WriteLine(
    Make<Halve>(il => All(il, Ldarg_1, Ldarg_0, Ldc_I4_1, Shr, Stind_I4, Ldarg_1, Ldind_I4, Ldc_I4_0, Cgt, Ret))(
    9, out int half) + " " + half);

var guarded = Make<Func<int, int>>(il =>
{
    var result = il.DeclareLocal(typeof(int));
    il.BeginExceptionBlock();
    il.BeginExceptionBlock();
    All(il, Ldc_I4_8, Ldarg_0, Div, Conv_Ovf_U1, Stloc_0);
    il.BeginFaultBlock();
    il.EmitWriteLine("fault");
    il.EndExceptionBlock();
    il.BeginExceptFilterBlock();
    il.Emit(Isinst, typeof(OverflowException));
    All(il, Ldnull, Cgt_Un);
    il.BeginCatchBlock(null);
    All(il, Pop, Ldc_I4_M1, Stloc_0);
    il.BeginCatchBlock(typeof(DivideByZeroException));
    All(il, Pop, Rethrow);
    il.BeginFinallyBlock();
    il.EmitWriteLine(result);
    il.EndExceptionBlock();
    All(il, Ldloc_0, Ret);
});
Console.WriteLine($"guarded {Try(() => guarded(2))} {Try(() => guarded(-2))} {Try(() => guarded(0))}");

var factorial = new DynamicMethod("Factorial", typeof(long), [typeof(int)]);
{
    var il = factorial.GetILGenerator();
    var more = il.DefineLabel();
    il.Emit(Ldarg_0);
    il.Emit(Brtrue, more);
    il.Emit(Ldc_I8, 1L);
    il.Emit(Ret);
    il.MarkLabel(more);
    All(il, Ldarg_0, Conv_I8, Ldarg_0, Ldc_I4_1, Sub);
    il.Emit(Call, factorial);
    All(il, Mul, Ret);
}
var caller = Make<Func<long>>(il =>
{
    il.Emit(Ldc_I4, 20);
    il.Emit(Call, factorial);
    il.Emit(Ret);
});
Console.WriteLine(
    $"{factorial} {caller()} {factorial.Invoke(null, [5])} {factorial.IsStatic} {factorial.DeclaringType is null}");
Console.WriteLine(Try(() => factorial.CreateDelegate<Func<long, long>>()));

var length = new DynamicMethod("Length", typeof(int), [typeof(string)]);
length.GetILGenerator().Emit(Ldarg_0);
length.GetILGenerator().Emit(Callvirt, typeof(string).GetProperty("Length").GetMethod);
length.GetILGenerator().Emit(Ret);
Console.WriteLine($"closed {length.CreateDelegate<Func<int>>("four")()} {Try(() => length.Invoke(null, [null]))}");

Console.WriteLine(Try(() => Make<Func<int>>(il => il.ThrowException(typeof(FormatException)))()));
Console.WriteLine(Try(() => Make<Func<int>>(il => All(il, Add, Ret))()));
Console.WriteLine(Try(() => Make<Func<int>>(il => { })()));
Console.WriteLine(Try(() => Make<Func<int>>(il => il.Emit(Br, il.DefineLabel()))()));
Console.WriteLine(Try(() => Make<Func<int>>(il => { il.BeginExceptionBlock(); il.Emit(Nop); })()));
Console.WriteLine(Try(() => Make<Func<int>>(il => il.BeginFinallyBlock())()));
Console.WriteLine(Try(() => Make<Func<int>>(il => { il.BeginExceptionBlock(); il.EndExceptionBlock(); })()));
Console.WriteLine(
    Try(() => Make<Func<int>>(il => { var twice = il.DefineLabel(); il.MarkLabel(twice); il.MarkLabel(twice); })()));
Console.WriteLine(
    Try(() => Make<Func<int>>(il => il.Emit(Ldloc, length.GetILGenerator().DeclareLocal(typeof(int))))()));

static D Make<D>(Action<ILGenerator> write) where D : Delegate
{
    var invoke = typeof(D).GetMethod("Invoke");
    Type[] parameters = [.. invoke.GetParameters().Select(parameter => parameter.ParameterType)];
    var method = new DynamicMethod("Test", invoke.ReturnType, parameters, typeof(Counter), true);
    write(method.GetILGenerator());
    return method.CreateDelegate<D>();
}

static void All(ILGenerator il, params OpCode[] codes) => Array.ForEach(codes, il.Emit);

static string Try(Func<object> run)
{
    try { return run().ToString(); }
    catch (Exception error) { return error.GetType().Name; }
}

delegate ref int FieldOf(Counter counter);
delegate bool Halve(int number, out int half);
enum Color { Red, Green, Blue }

struct Point(int x, int y)
{
    public void Swap() => (x, y) = (y, x);
    public override string ToString() => $"({x}, {y})";
}

class Counter
{
    readonly int step = 1;
    int count;
    public static string Show(float a, long b, string c, bool d) => $"{a} {b} {c} {d}";
    public override string ToString() => $"{count} by {step}";
    void Advance() => count += step;
}
