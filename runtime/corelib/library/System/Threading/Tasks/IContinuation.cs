namespace System.Threading.Tasks;

/// <summary>Is told when a task completes.</summary>
internal interface IContinuation
{
    /// <param name="mayInline">Whether a script's code may run before this returns.</param>
    void Continue(Task completed, bool mayInline);
}

/// <summary>The code after an await. Of those that wait for one task, only the first runs inline.</summary>
internal interface IResumption : IContinuation, IThreadPoolWorkItem;
