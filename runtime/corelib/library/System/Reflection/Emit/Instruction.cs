namespace System.Reflection.Emit;

/// <summary>An instruction as it was emitted. Its operand is a number or an object, as its kind says.</summary>
internal struct Instruction
{
    public string Name;
    public int Offset;
    public OperandKind Kind;
    public long Number;
    public object Value;
}

/// <summary>The virtual machine knows these by number.</summary>
internal enum OperandKind
{
    None,
    Integer,
    Float,
    Text,
    Type,
    Member,
    /// <summary>Only in the written form: a method that is defined along with this one.</summary>
    Sibling,
    Label,
    Labels,
}
