namespace System.Threading;

/// <summary>Whether an event stays set until it is reset, or lets one waiter through.</summary>
public enum EventResetMode
{
    AutoReset,
    ManualReset,
}

/// <summary>A flag that threads wait for.</summary>
public class EventWaitHandle(bool initialState, EventResetMode mode) : WaitHandle
{
    private bool isSet = initialState;

    private protected override bool IsSignaled => isSet;

    public bool Set() => Change(true);

    public bool Reset() => Change(false);

    private protected override void Take() => isSet = mode == EventResetMode.ManualReset;

    private bool Change(bool value)
    {
        RequireOpen();
        lock (Gate)
        {
            isSet = value;
            Monitor.PulseAll(Gate);
            return true;
        }
    }
}

/// <summary>An event that stays set.</summary>
public sealed class ManualResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.ManualReset);

/// <summary>An event that lets one waiter through each time that it is set.</summary>
public sealed class AutoResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.AutoReset);
