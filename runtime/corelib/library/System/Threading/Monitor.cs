namespace System.Threading;

/// <summary>The lock that every object has, and waiting under it.</summary>
public static class Monitor
{
    public static void Enter(object obj)
    {
        if (!TryEnterNow(obj))
        {
            EnterWithin(Throw.IfNull(obj, "obj"), -1);
        }
    }

    public static void Enter(object obj, ref bool lockTaken)
    {
        Enter(obj);
        lockTaken = true;
    }

    public static bool TryEnter(object obj) => TryEnterNow(Throw.IfNull(obj, "obj"));

    public static bool TryEnter(object obj, int millisecondsTimeout) =>
        TryEnter(obj) || (Thread.CheckTimeout(millisecondsTimeout) != 0 && EnterWithin(obj, millisecondsTimeout));

    public static bool TryEnter(object obj, TimeSpan timeout) => TryEnter(obj, Thread.ToTimeout(timeout));

    public static void TryEnter(object obj, ref bool lockTaken) => lockTaken = TryEnter(obj);

    public static void TryEnter(object obj, int millisecondsTimeout, ref bool lockTaken) =>
        lockTaken = TryEnter(obj, millisecondsTimeout);

    public static void TryEnter(object obj, TimeSpan timeout, ref bool lockTaken) => lockTaken = TryEnter(obj, timeout);

    public static void Exit(object obj)
    {
        if (!TryExit(obj))
        {
            Held(obj);
        }
    }

    public static bool IsEntered(object obj) => IsHeld(Throw.IfNull(obj, "obj"));

    public static bool Wait(object obj) => WaitWithin(Held(obj), -1);

    public static bool Wait(object obj, int millisecondsTimeout) =>
        WaitWithin(Held(obj), Thread.CheckTimeout(millisecondsTimeout));

    public static bool Wait(object obj, TimeSpan timeout) => Wait(obj, Thread.ToTimeout(timeout));

    public static void Pulse(object obj) => Wake(Held(obj), false);

    public static void PulseAll(object obj) => Wake(Held(obj), true);

    private static object Held(object obj) => IsEntered(obj) ? obj : throw new SynchronizationLockException();

    private static extern bool TryEnterNow(object obj);

    private static extern bool EnterWithin(object obj, int milliseconds);

    private static extern bool TryExit(object obj);

    private static extern bool IsHeld(object obj);

    private static extern bool WaitWithin(object obj, int milliseconds);

    private static extern void Wake(object obj, bool all);
}
