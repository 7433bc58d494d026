namespace System.Threading;

/// <summary>Undoes <see cref="ExecutionContext.SuppressFlow"/>.</summary>
public struct AsyncFlowControl : IDisposable
{
    private bool wasFlowing;

    internal AsyncFlowControl(bool wasFlowing) => this.wasFlowing = wasFlowing;

    public void Undo()
    {
        if (wasFlowing)
        {
            wasFlowing = false;
            ExecutionContext.RestoreFlow();
        }
    }

    public void Dispose() => Undo();
}
