using System.Threading.Tasks;

namespace System.Threading;

/// <summary>Calls a delegate on the thread pool after a delay, and then at intervals until it is disposed.</summary>
public sealed class Timer : ITimer
{
    private readonly Callback callback;

    // Also the lock over the two fields below.
    private readonly Alarm alarm;
    private long period;
    private bool isDisposed;

    public Timer(TimerCallback callback)
    {
        this.callback = new Callback(Throw.IfNull(callback, "callback").Invoke, this, ExecutionContext.Flowing, null);
        alarm = new ActionAlarm(Tick);
    }

    public Timer(TimerCallback callback, object state, int dueTime, int period)
        : this(callback, state, (long)dueTime, period)
    {
    }

    public Timer(TimerCallback callback, object state, long dueTime, long period) : this(Bind(callback, state)) =>
        Change(dueTime, period);

    public Timer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
        : this(Bind(callback, state)) => Change(dueTime, period);

    public bool Change(int dueTime, int period) => Change((long)dueTime, period);

    public bool Change(TimeSpan dueTime, TimeSpan period) =>
        Change(Alarm.ToMilliseconds(dueTime, "dueTime"), Alarm.ToMilliseconds(period, "period"));

    public bool Change(long dueTime, long period)
    {
        Alarm.Check(dueTime, "dueTime");
        lock (alarm)
        {
            this.period = Alarm.Check(period, "period");
            alarm.Set(isDisposed ? -1 : dueTime);
            return !isDisposed;
        }
    }

    public void Dispose()
    {
        lock (alarm)
        {
            isDisposed = true;
            alarm.Set(-1);
        }
    }

    public ValueTask DisposeAsync()
    {
        Dispose();
        return default;
    }

    private static TimerCallback Bind(TimerCallback callback, object state) =>
        callback == null ? null : _ => callback(state);

    private void Tick()
    {
        lock (alarm)
        {
            if (isDisposed)
            {
                return;
            }

            if (period > 0)
            {
                alarm.Set(period);
            }
        }

        callback.Execute();
    }
}
