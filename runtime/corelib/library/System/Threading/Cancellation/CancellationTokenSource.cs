using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading;

/// <summary>Cancels the operations that hold its token.</summary>
public class CancellationTokenSource : IDisposable
{
    private static CancellationTokenSource alreadyCanceled;

    // The head of a ring, newest first. It is also the lock over the ring and the two fields after it.
    private readonly Subscription ring;
    private Subscription running;
    private int cancelingThread;

    private volatile bool isCanceled;
    private bool isDisposed;
    private Alarm alarm;
    private ManualResetEvent waitHandle;
    private CancellationTokenRegistration[] links;

    public CancellationTokenSource() => ring = new Subscription(this, null);

    public CancellationTokenSource(int millisecondsDelay) : this() =>
        CancelAfter(Alarm.Check(millisecondsDelay, "millisecondsDelay"), atOnceIfZero: true);

    public CancellationTokenSource(TimeSpan delay) : this() =>
        CancelAfter(Alarm.ToMilliseconds(delay, "delay"), atOnceIfZero: true);

    public bool IsCancellationRequested => isCanceled;

    public CancellationToken Token => new(Undisposed);

    internal static CancellationTokenSource AlreadyCanceled => alreadyCanceled ??= new() { isCanceled = true };

    internal WaitHandle WaitHandle
    {
        get
        {
            lock (Undisposed.ring)
            {
                return waitHandle ??= new ManualResetEvent(isCanceled);
            }
        }
    }

    private CancellationTokenSource Undisposed =>
        isDisposed ? throw new ObjectDisposedException(null, "The CancellationTokenSource has been disposed.") : this;

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token) =>
        CreateLinkedTokenSource([token]);

    public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1, CancellationToken token2) =>
        CreateLinkedTokenSource([token1, token2]);

    public static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens) =>
        CreateLinkedTokenSource(new ReadOnlySpan<CancellationToken>(Throw.IfNull(tokens, "tokens")));

    public static CancellationTokenSource CreateLinkedTokenSource(params ReadOnlySpan<CancellationToken> tokens)
    {
        if (tokens.IsEmpty)
        {
            Throw.Argument("No tokens were supplied.");
        }

        var linked = new CancellationTokenSource { links = new CancellationTokenRegistration[tokens.Length] };
        for (int i = 0; i < tokens.Length; i++)
        {
            linked.links[i] = tokens[i].UnsafeRegister(static child => ((CancellationTokenSource)child).Fire(), linked);
        }

        return linked;
    }

    public void Cancel() => Undisposed.Fire();

    public void Cancel(bool throwOnFirstException) => Undisposed.Fire(throwOnFirstException);

    public Task CancelAsync()
    {
        Undisposed.isCanceled = true;
        return Task.Run(() => Fire());
    }

    public void CancelAfter(int millisecondsDelay) =>
        Undisposed.CancelAfter(Alarm.Check(millisecondsDelay, "millisecondsDelay"), atOnceIfZero: false);

    public void CancelAfter(TimeSpan delay) =>
        Undisposed.CancelAfter(Alarm.ToMilliseconds(delay, "delay"), atOnceIfZero: false);

    public bool TryReset()
    {
        lock (Undisposed.ring)
        {
            alarm?.Set(-1);
            while (!isCanceled && ring.Next != ring)
            {
                Remove(ring.Next);
            }

            return !isCanceled;
        }
    }

    public void Dispose() => Dispose(true);

    internal CancellationTokenRegistration Register(Callback callback)
    {
        lock (ring)
        {
            if (!isCanceled)
            {
                var added = new Subscription(this, callback) { Previous = ring, Next = ring.Next };
                ring.Next = ring.Next.Previous = added;
                return new CancellationTokenRegistration(added);
            }
        }

        callback.Execute();
        return default;
    }

    internal bool Remove(Subscription subscription)
    {
        lock (ring)
        {
            bool isListed = subscription.Next != subscription;
            (subscription.Previous.Next, subscription.Next.Previous) = (subscription.Next, subscription.Previous);
            subscription.Previous = subscription.Next = subscription;
            return isListed;
        }
    }

    internal void WaitFor(Subscription subscription)
    {
        lock (ring)
        {
            while (running == subscription && cancelingThread != Environment.CurrentManagedThreadId)
            {
                Monitor.Wait(ring);
            }
        }
    }

    protected virtual void Dispose(bool disposing)
    {
        isDisposed = true;
        alarm?.Set(-1);
        foreach (CancellationTokenRegistration link in links ?? [])
        {
            link.Dispose();
        }
    }

    private void CancelAfter(long milliseconds, bool atOnceIfZero)
    {
        lock (ring)
        {
            isCanceled |= milliseconds == 0 && atOnceIfZero;
            (alarm ??= new ActionAlarm(() => Fire())).Set(isCanceled ? -1 : milliseconds);
        }
    }

    private void Fire(bool stopsAtFailure = false)
    {
        lock (ring)
        {
            if (cancelingThread != 0)
            {
                return;
            }

            (isCanceled, cancelingThread) = (true, Environment.CurrentManagedThreadId);
        }

        alarm?.Set(-1);
        waitHandle?.Set();
        List<Exception> failures = null;
        while (Advance(ring.Next != ring) is { } callback)
        {
            try
            {
                callback.Execute();
            }
            catch (Exception failure)
            {
                (failures ??= []).Add(failure);
                if (stopsAtFailure)
                {
                    Advance(false);
                    throw;
                }
            }
        }

        if (failures != null)
        {
            throw new AggregateException(failures);
        }
    }

    /// <summary>Marks the running callback as finished, and takes the next if that is wanted.</summary>
    private Callback Advance(bool wantsNext)
    {
        lock (ring)
        {
            running = wantsNext ? ring.Next : ring;
            Monitor.PulseAll(ring);
            return running != ring && Remove(running) ? running.Callback : null;
        }
    }

    /// <summary>A link of the ring. One that is not in the ring is linked to itself.</summary>
    internal sealed class Subscription
    {
        public readonly CancellationTokenSource Source;
        public readonly Callback Callback;
        public Subscription Previous;
        public Subscription Next;

        public Subscription(CancellationTokenSource source, Callback callback) =>
            (Source, Callback, Previous, Next) = (source, callback, this, this);
    }
}
