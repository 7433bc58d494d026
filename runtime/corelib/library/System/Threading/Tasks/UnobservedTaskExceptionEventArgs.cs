namespace System.Threading.Tasks;

/// <summary>The failure of a task that nothing looked at.</summary>
public class UnobservedTaskExceptionEventArgs(AggregateException exception) : EventArgs
{
    public AggregateException Exception => exception;

    public bool Observed { get; private set; }

    public void SetObserved() => Observed = true;
}
