namespace System.Threading.Tasks;

/// <summary>The settings of a parallel loop.</summary>
public class ParallelOptions
{
    public CancellationToken CancellationToken { get; set; }

    public TaskScheduler TaskScheduler { get; set; } = TaskScheduler.Default;

    public int MaxDegreeOfParallelism
    {
        get;
        set => field = value is > 0 or -1 ? value : throw new ArgumentOutOfRangeException("MaxDegreeOfParallelism");
    } = -1;

    internal int Workers => MaxDegreeOfParallelism > 0 ? MaxDegreeOfParallelism : Environment.ProcessorCount;
}
