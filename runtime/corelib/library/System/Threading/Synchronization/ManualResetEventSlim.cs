namespace System.Threading;

/// <summary>A flag that threads wait for, and that stays set until it is reset.</summary>
public partial class ManualResetEventSlim(bool initialState) : IDisposable
{
    private readonly object gate = new();
    private volatile bool isSet = initialState;

    // Lets those who were waiting through, even if the event is reset before they wake.
    private int timesSet;
    private ManualResetEvent handle;
    private bool isDisposed;

    public ManualResetEventSlim() : this(false)
    {
    }

    public ManualResetEventSlim(bool initialState, int spinCount) : this(initialState) => SpinCount = spinCount;

    public bool IsSet => isSet;

    public int SpinCount { get; }

    public WaitHandle WaitHandle
    {
        get
        {
            lock (gate)
            {
                return handle ??= new ManualResetEvent(isSet);
            }
        }
    }

    public void Set()
    {
        lock (gate)
        {
            (isSet, timesSet) = (true, timesSet + 1);
            handle?.Set();
            Monitor.PulseAll(gate);
        }
    }

    public void Reset()
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        lock (gate)
        {
            isSet = false;
            handle?.Reset();
        }
    }

    public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        lock (gate)
        {
            int before = timesSet;
            return Pump.WaitUntil(gate, () => isSet || timesSet != before, millisecondsTimeout, cancellationToken);
        }
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing) => isDisposed = true;
}
