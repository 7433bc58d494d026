namespace System.Threading;

/// <summary>Something that the thread pool can run.</summary>
public interface IThreadPoolWorkItem
{
    void Execute();
}
