namespace System.Linq;

/// <summary>How soon a query should give its results. It is only a hint.</summary>
public enum ParallelMergeOptions
{
    Default,
    NotBuffered,
    AutoBuffered,
    FullyBuffered,
}
