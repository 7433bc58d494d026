namespace System.Threading;

/// <summary>A wish that is recorded, and has no effect on scheduling.</summary>
public enum ThreadPriority
{
    Lowest,
    BelowNormal,
    Normal,
    AboveNormal,
    Highest,
}
