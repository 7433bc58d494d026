namespace System.Linq;

/// <summary>A stage in front of a sink.</summary>
internal struct StageSink<TIn, TOut, TStage, TSink>(TStage stage, TSink next) : ISink<TIn>
    where TStage : struct, IStage<TIn, TOut>
    where TSink : struct, ISink<TOut>
{
    public TSink Next = next;
    private TStage stage = stage;

    public bool IsDone => stage.IsDone | Next.IsDone;

    public void Accept(TIn item)
    {
        if (stage.Apply<TSink>(item, out TOut result))
        {
            Next.Accept(result);
        }
    }
}
