using System.Collections.Generic;

namespace System.Reflection.Emit;

/// <summary>
/// Records the instructions of a <see cref="DynamicMethod"/>. They are checked when it is first used.
/// </summary>
public sealed partial class ILGenerator
{
    private const int Unmarked = -1;

    internal readonly List<Instruction> Code = new();
    internal readonly List<Type> Locals = new();
    private readonly List<int> labels = new();

    internal ILGenerator()
    {
    }

    public int ILOffset { get; private set; }

    public LocalBuilder DeclareLocal(Type localType) => DeclareLocal(localType, false);

    public LocalBuilder DeclareLocal(Type localType, bool pinned)
    {
        Locals.Add(Throw.IfNull(localType, "localType"));
        return new LocalBuilder(this, Locals.Count - 1, localType, pinned);
    }

    public Label DefineLabel()
    {
        labels.Add(Unmarked);
        return new Label(labels.Count - 1);
    }

    public void MarkLabel(Label loc)
    {
        if (labels[Own(loc)] != Unmarked)
        {
            Throw.Argument("Label multiply defined.");
        }

        labels[loc.Id] = Code.Count;
    }

    public void Emit(OpCode opcode) => Add(opcode, OperandKind.None, 0, null);

    public void Emit(OpCode opcode, byte arg) => Emit(opcode, opcode == OpCodes.Ldc_I4_S ? (sbyte)arg : (long)arg);

    public void Emit(OpCode opcode, sbyte arg) => Emit(opcode, (byte)arg);

    public void Emit(OpCode opcode, short arg) =>
        Emit(opcode, opcode.OperandType == OperandType.InlineVar ? (ushort)arg : (long)arg);

    public void Emit(OpCode opcode, int arg) => Emit(opcode, (long)arg);

    public void Emit(OpCode opcode, long arg) => Add(opcode, OperandKind.Integer, arg, null);

    public void Emit(OpCode opcode, float arg) => Emit(opcode, (double)arg);

    public void Emit(OpCode opcode, double arg) =>
        Add(opcode, OperandKind.Float, BitConverter.DoubleToInt64Bits(arg), null);

    public void Emit(OpCode opcode, string str) => Add(opcode, OperandKind.Text, 0, Throw.IfNull(str, "str"));

    public void Emit(OpCode opcode, Type cls) => Add(opcode, OperandKind.Type, 0, Throw.IfNull(cls, "type"));

    public void Emit(OpCode opcode, MethodInfo meth) => Add(opcode, OperandKind.Member, 0, Throw.IfNull(meth, "meth"));

    public void Emit(OpCode opcode, ConstructorInfo con) =>
        Add(opcode, OperandKind.Member, 0, Throw.IfNull(con, "con"));

    public void Emit(OpCode opcode, FieldInfo field) =>
        Add(opcode, OperandKind.Member, 0, Throw.IfNull(field, "field"));

    public void Emit(OpCode opcode, Label label) => Add(opcode, OperandKind.Label, Own(label), null);

    public void Emit(OpCode opcode, Label[] labels)
    {
        Add(opcode, OperandKind.Labels, 0, Array.ConvertAll(Throw.IfNull(labels, "labels"), Own));
        ILOffset += 4 * labels.Length;
    }

    public void Emit(OpCode opcode, LocalBuilder local)
    {
        if (Throw.IfNull(local, "local").Owner != this)
        {
            Throw.Argument("Local passed in does not belong to this ILGenerator.", "local");
        }

        Emit(opcode, local.LocalIndex);
    }

    public void EmitCall(OpCode opcode, MethodInfo methodInfo, Type[] optionalParameterTypes)
    {
        if (optionalParameterTypes != null)
        {
            Throw.InvalidOperation("Calling convention must be VarArgs.");
        }

        Emit(opcode, Throw.IfNull(methodInfo, "methodInfo"));
    }

    public void EmitWriteLine(string value)
    {
        Emit(OpCodes.Ldstr, value);
        CallWriteLine(typeof(string));
    }

    public void EmitWriteLine(LocalBuilder localBuilder)
    {
        Emit(OpCodes.Ldloc, localBuilder);
        CallWriteLine(localBuilder.LocalType);
    }

    /// <summary>An instance field is read from the first argument.</summary>
    public void EmitWriteLine(FieldInfo fld)
    {
        if (!Throw.IfNull(fld, "fld").IsStatic)
        {
            Emit(OpCodes.Ldarg_0);
        }

        Emit(fld.IsStatic ? OpCodes.Ldsfld : OpCodes.Ldfld, fld);
        CallWriteLine(fld.FieldType);
    }

    public void ThrowException(Type excType)
    {
        if (!typeof(Exception).IsAssignableFrom(Throw.IfNull(excType, "excType")))
        {
            Throw.Argument("Does not extend Exception.", "excType");
        }

        var constructor = excType.GetConstructor(Type.EmptyTypes);
        Emit(
            OpCodes.Newobj,
            constructor ?? throw new ArgumentException("No parameterless constructor defined.", "excType"));
        Emit(OpCodes.Throw);
    }

    internal bool IsMarked(Label label) => labels[label.Id] != Unmarked;

    /// <summary>The index of the instruction that a label is on.</summary>
    internal int PlaceOf(int label) => labels[label] != Unmarked
        ? labels[label]
        : throw new ArgumentException("Bad label content in ILGenerator.");

    private void CallWriteLine(Type type)
    {
        Emit(OpCodes.Box, type);
        Emit(OpCodes.Call, typeof(Console).GetMethod("WriteLine", [typeof(object)]));
    }

    private int Own(Label label) => label.Id < labels.Count ? label.Id : throw new ArgumentException("Invalid Label.");

    private void Add(OpCode opcode, OperandKind kind, long number, object value)
    {
        string name = opcode.Name ?? "nop";
        Code.Add(new Instruction { Name = name, Offset = ILOffset, Kind = kind, Number = number, Value = value });
        ILOffset += opcode.Size + opcode.OperandSize;
    }
}
