namespace System.Threading.Tasks;

/// <summary>Lets an iteration of a parallel loop end the loop, or see that another has.</summary>
public class ParallelLoopState
{
    internal long Iteration;
    private readonly ParallelLoop loop;

    internal ParallelLoopState(ParallelLoop loop) => this.loop = loop;

    public bool IsStopped => loop.IsStopped;

    public bool IsExceptional => loop.HasFailed;

    public long? LowestBreakIteration => loop.LowestBreak;

    public bool ShouldExitCurrentIteration => !loop.Allows(Iteration);

    public void Stop() => loop.IsStopped = true;

    public void Break() => loop.BreakAt(Iteration);
}
