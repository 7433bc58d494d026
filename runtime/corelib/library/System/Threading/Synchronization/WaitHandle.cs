namespace System.Threading;

/// <summary>Something that threads wait for, alone or together with others of its kind.</summary>
public abstract class WaitHandle : IDisposable
{
    public const int WaitTimeout = 258;

    /// <summary>One lock over all handles, so that several can be taken at once.</summary>
    private protected static readonly object Gate = new();

    private bool isDisposed;

    private protected WaitHandle()
    {
    }

    private protected abstract bool IsSignaled { get; }

    public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout) =>
        WaitAny(waitHandles, Thread.ToTimeout(timeout));

    public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout = Timeout.Infinite)
    {
        Check(waitHandles);
        int index = -1;
        lock (Gate)
        {
            bool IsAnyReady() => (index = Array.FindIndex(waitHandles, static handle => handle.IsSignaled)) >= 0;
            if (!Pump.WaitUntil(Gate, IsAnyReady, millisecondsTimeout))
            {
                return WaitTimeout;
            }

            waitHandles[index].Take();
            return index;
        }
    }

    public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout) =>
        WaitAll(waitHandles, Thread.ToTimeout(timeout));

    public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout = Timeout.Infinite)
    {
        Check(waitHandles);
        lock (Gate)
        {
            bool AreAllReady() => Array.TrueForAll(waitHandles, static handle => handle.IsSignaled);
            if (!Pump.WaitUntil(Gate, AreAllReady, millisecondsTimeout))
            {
                return false;
            }

            Array.ForEach(waitHandles, static handle => handle.Take());
            return true;
        }
    }

    public virtual bool WaitOne() => WaitOne(Timeout.Infinite);

    public virtual bool WaitOne(TimeSpan timeout) => WaitOne(Thread.ToTimeout(timeout));

    public virtual bool WaitOne(int millisecondsTimeout) => WaitAny([this], millisecondsTimeout) == 0;

    public virtual bool WaitOne(int millisecondsTimeout, bool exitContext) => WaitOne(millisecondsTimeout);

    public virtual void Close() => Dispose();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool explicitDisposing) => isDisposed = true;

    /// <summary>Does what a successful wait does to the handle. The caller holds the gate.</summary>
    private protected abstract void Take();

    private protected void RequireOpen() => ObjectDisposedException.ThrowIf(isDisposed, this);

    private static void Check(WaitHandle[] waitHandles)
    {
        if (Throw.IfNull(waitHandles, "waitHandles").Length == 0)
        {
            Throw.Argument("Waithandle array may not be empty.", "waitHandles");
        }

        Array.ForEach(waitHandles, static handle => Throw.IfNull(handle, "waitHandles").RequireOpen());
    }
}
