namespace System.Threading.Tasks;

/// <summary>How a parallel loop ended.</summary>
public readonly struct ParallelLoopResult
{
    public bool IsCompleted { get; internal init; }

    public long? LowestBreakIteration { get; internal init; }
}
