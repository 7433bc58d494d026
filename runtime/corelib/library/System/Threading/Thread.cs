using System.Globalization;
using System.Runtime;

namespace System.Threading;

/// <summary>A thread of the operating system. Starting one needs the threads grant.</summary>
public sealed partial class Thread
{
    [ThreadStatic]
    private static Thread current;
    private static int lastId;
    /// <summary>Guards each thread's state, and is pulsed when one changes.</summary>
    private static object gate;
    private static int foregroundThreads;

    private readonly Delegate start;
    private object argument;
    private ExecutionContext context;
    private ThreadState state = ThreadState.Unstarted;
    private bool isBackground;

    public Thread(ThreadStart start) : this((Delegate)start)
    {
    }

    public Thread(ThreadStart start, int maxStackSize) : this((Delegate)start)
    {
    }

    public Thread(ParameterizedThreadStart start) : this((Delegate)start)
    {
    }

    public Thread(ParameterizedThreadStart start, int maxStackSize) : this((Delegate)start)
    {
    }

    private Thread(Delegate start)
    {
        this.start = Throw.IfNull(start, "start");
        // The starting thread takes its number first.
        _ = CurrentThread;
        ManagedThreadId = Intrinsic.FetchAdd(ref lastId, 1) + 1;
    }

    /// <summary>Stands for a thread that a script did not start.</summary>
    private Thread()
    {
        state = ThreadState.Running;
        ManagedThreadId = Intrinsic.FetchAdd(ref lastId, 1) + 1;
    }

    public static Thread CurrentThread => current ??= new Thread();

    public int ManagedThreadId { get; }

    public string Name { get; set; }

    public ThreadPriority Priority { get; set; } = ThreadPriority.Normal;

    public bool IsThreadPoolThread { get; internal set; }

    public bool IsAlive => Intrinsic.VolatileRead(in state) == ThreadState.Running;

    public ThreadState ThreadState =>
        Intrinsic.VolatileRead(in state) | (isBackground && state != ThreadState.Stopped ? ThreadState.Background : 0);

    public CultureInfo CurrentCulture
    {
        get => CultureInfo.CurrentCulture;
        set => CultureInfo.CurrentCulture = value;
    }

    public CultureInfo CurrentUICulture
    {
        get => CultureInfo.CurrentUICulture;
        set => CultureInfo.CurrentUICulture = value;
    }

    public bool IsBackground
    {
        get => isBackground;
        set
        {
            lock (Gate)
            {
                Change(state, value);
            }
        }
    }

    /// <summary>Runs last on the thread, even if that was stopped and ran no <c>finally</c>.</summary>
    internal Action OnExit { get; init; }

    private static object Gate => gate ?? Intrinsic.CompareExchange(ref gate, new object(), null) ?? gate;

    private int ForegroundWeight => start is not null && state == ThreadState.Running && !isBackground ? 1 : 0;

    public static void Sleep(int millisecondsTimeout)
    {
        if (CheckTimeout(millisecondsTimeout) == 0)
        {
            YieldNow();
        }
        else
        {
            SleepFor(millisecondsTimeout);
        }
    }

    public static void Sleep(TimeSpan timeout) => Sleep(ToTimeout(timeout));

    public static bool Yield()
    {
        YieldNow();
        return true;
    }

    public static void SpinWait(int iterations)
    {
        for (int i = 0; i < iterations; i++)
        {
            Pause();
        }
    }

    public static void MemoryBarrier() => Intrinsic.MemoryBarrier();

    public void Start() => StartWith(null, ExecutionContext.Flowing);

    /// <summary>Starts the thread without the values of the caller's async locals.</summary>
    public void UnsafeStart() => StartWith(null, null);

    public void Start(object parameter)
    {
        if (start is ThreadStart)
        {
            Throw.InvalidOperation(
                "The thread was created with a ThreadStart delegate that does not accept a parameter.");
        }

        StartWith(parameter, ExecutionContext.Flowing);
    }

    public void Join() => Join(-1);

    public bool Join(TimeSpan timeout) => Join(ToTimeout(timeout));

    public bool Join(int millisecondsTimeout)
    {
        long deadline = Diagnostics.Clock.Nanoseconds() / 1_000_000 + CheckTimeout(millisecondsTimeout);
        lock (Gate)
        {
            if (state == ThreadState.Unstarted)
            {
                throw new ThreadStateException("Thread has not been started.");
            }

            while (state != ThreadState.Stopped)
            {
                long left = Math.Max(deadline - Diagnostics.Clock.Nanoseconds() / 1_000_000, 0);
                if (!Monitor.Wait(Gate, millisecondsTimeout < 0 ? -1 : (int)left))
                {
                    break;
                }
            }

            return state == ThreadState.Stopped;
        }
    }

    public override int GetHashCode() => ManagedThreadId;

    internal static int CheckTimeout(int milliseconds) => milliseconds >= -1
        ? milliseconds
        : throw new ArgumentOutOfRangeException("millisecondsTimeout", "The timeout must be -1 or not negative.");

    internal static int ToTimeout(TimeSpan timeout) =>
        timeout.Ticks / TimeSpan.TicksPerMillisecond is >= -1 and <= int.MaxValue and long milliseconds
            ? (int)milliseconds
            : throw new ArgumentOutOfRangeException(
                "timeout", "The timeout must be from -1 to Int32.MaxValue milliseconds.");

    /// <summary>Whether the script may start threads.</summary>
    internal static extern bool IsGranted();

    /// <summary>Gives a thread of the pool the whole time limit for its next item.</summary>
    internal static extern void RestartClock();

    private void StartWith(object parameter, ExecutionContext flowing)
    {
        lock (Gate)
        {
            if (state != ThreadState.Unstarted)
            {
                throw new ThreadStateException("Thread is running or terminated; it cannot restart.");
            }

            (argument, context) = (parameter, flowing);
            Launch(this);
            Change(ThreadState.Running, isBackground);
        }
    }

    /// <summary>The caller holds the gate.</summary>
    private void Change(ThreadState newState, bool background)
    {
        foregroundThreads -= ForegroundWeight;
        state = newState;
        isBackground = background;
        foregroundThreads += ForegroundWeight;
        Monitor.PulseAll(Gate);
    }

    // The virtual machine calls these three: the first two on the new thread, the second even if the first was stopped.
    private static void Run(Thread thread)
    {
        object argument;
        lock (Gate)
        {
            current = thread;
            argument = thread.argument;
            thread.argument = null;
        }

        Ambient.Enter(thread.context);
        (thread.start as ThreadStart)?.Invoke();
        (thread.start as ParameterizedThreadStart)?.Invoke(argument);
    }

    private static void Finish(Thread thread)
    {
        lock (Gate)
        {
            thread.Change(ThreadState.Stopped, thread.isBackground);
        }

        thread.OnExit?.Invoke();
    }

    internal static void JoinForeground()
    {
        lock (Gate)
        {
            while (foregroundThreads > 0)
            {
                Monitor.Wait(Gate);
            }
        }
    }

    private static extern void Launch(Thread thread);

    private static extern void SleepFor(int milliseconds);

    private static extern void YieldNow();

    private static extern void Pause();
}
