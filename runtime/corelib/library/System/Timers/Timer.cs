namespace System.Timers;

/// <summary>Raises an event on the thread pool at intervals. What a handler throws is dropped.</summary>
public class Timer : IDisposable
{
    private readonly Threading.Timer timer;

    public Timer() : this(100)
    {
    }

    public Timer(TimeSpan interval) : this(interval.TotalMilliseconds)
    {
    }

    public Timer(double interval)
    {
        timer = new Threading.Timer(Tick);
        Interval = interval;
    }

    public event ElapsedEventHandler Elapsed;

    public bool AutoReset
    {
        get;
        set
        {
            field = value;
            Restart();
        }
    } = true;

    public bool Enabled
    {
        get;
        set
        {
            if (field != value)
            {
                field = value;
                Restart();
            }
        }
    }

    public double Interval
    {
        get;
        set
        {
            field = value is > 0 and <= int.MaxValue
                ? value
                : throw new ArgumentException($"Invalid value '{value}' for parameter 'interval'.");
            Restart();
        }
    }

    public void Start() => Enabled = true;

    public void Stop() => Enabled = false;

    public void Close() => Stop();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        Stop();
        timer.Dispose();
    }

    private void Restart()
    {
        long milliseconds = (long)Math.Ceiling(Interval);
        timer.Change(Enabled ? milliseconds : -1, AutoReset ? milliseconds : -1);
    }

    private void Tick(object state)
    {
        if (!Enabled)
        {
            return;
        }

        if (!AutoReset)
        {
            Stop();
        }

        try
        {
            Elapsed?.Invoke(this, new ElapsedEventArgs(DateTime.Now));
        }
        catch (Exception)
        {
        }
    }
}
