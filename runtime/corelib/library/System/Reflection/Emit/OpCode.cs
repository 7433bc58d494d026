namespace System.Reflection.Emit;

/// <summary>An instruction of CIL. The virtual machine knows it by its name.</summary>
public readonly struct OpCode : IEquatable<OpCode>
{
    internal OpCode(int value, string name, OperandType operandType = OperandType.InlineNone)
    {
        Value = (short)value;
        Name = name;
        OperandType = operandType;
    }

    public string Name { get; }

    public short Value { get; }

    public OperandType OperandType { get; }

    public int Size => (ushort)Value > byte.MaxValue ? 2 : 1;

    /// <summary>For a switch, without its table.</summary>
    internal int OperandSize => OperandType switch
    {
        OperandType.InlineNone => 0,
        OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
        OperandType.InlineVar => 2,
        OperandType.InlineI8 or OperandType.InlineR => 8,
        _ => 4,
    };

    public static bool operator ==(OpCode a, OpCode b) => a.Value == b.Value;

    public static bool operator !=(OpCode a, OpCode b) => a.Value != b.Value;

    public bool Equals(OpCode obj) => this == obj;

    public override bool Equals(object obj) => obj is OpCode other && this == other;

    public override int GetHashCode() => Value;

    public override string ToString() => Name;
}
