namespace System.Reflection.Emit;

/// <summary>A protected range and one of its handlers. Places are indices of instructions.</summary>
internal struct ExceptionClause
{
    public int Start;
    public int End;
    public int HandlerStart;
    public int HandlerEnd;
    public HandlerKind Kind;
    public Type Caught;
    public int FilterStart;
}

/// <summary>The virtual machine knows the first four by number.</summary>
internal enum HandlerKind
{
    Catch,
    FilteredCatch,
    Finally,
    Fault,
    None,
    Filter,
}
