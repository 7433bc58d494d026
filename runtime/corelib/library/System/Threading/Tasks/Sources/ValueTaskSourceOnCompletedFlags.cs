namespace System.Threading.Tasks.Sources;

/// <summary>Which contexts a value task's source must run a continuation in.</summary>
[Flags]
public enum ValueTaskSourceOnCompletedFlags
{
    None = 0,
    UseSchedulingContext = 1,
    FlowExecutionContext = 2,
}
