namespace System.Reflection.Emit;

/// <summary>A local variable of an emitted method. It starts as zero.</summary>
public sealed class LocalBuilder
{
    internal readonly ILGenerator Owner;

    internal LocalBuilder(ILGenerator owner, int index, Type type, bool isPinned)
    {
        Owner = owner;
        LocalIndex = index;
        LocalType = type;
        IsPinned = isPinned;
    }

    public int LocalIndex { get; }

    public Type LocalType { get; }

    /// <summary>It changes nothing, since verified code cannot learn an address.</summary>
    public bool IsPinned { get; }

    public override string ToString() => LocalType + " (" + LocalIndex + ")" + (IsPinned ? " (pinned)" : "");
}
