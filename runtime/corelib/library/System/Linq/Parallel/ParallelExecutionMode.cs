namespace System.Linq;

/// <summary>Whether a query may choose to run in sequence. Claret never does.</summary>
public enum ParallelExecutionMode
{
    Default,
    ForceParallelism,
}
