using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace System.Threading;

/// <summary>Whether a thread may take a lock that it holds.</summary>
public enum LockRecursionPolicy
{
    NoRecursion,
    SupportsRecursion,
}

/// <summary>A lock for many readers or one writer. A writer that waits holds back new readers.</summary>
public partial class ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy) : IDisposable
{
    // How often each thread holds the lock, for each mode. It is also the lock over all of the state.
    private readonly Dictionary<int, int>[] holders = [[], [], []];
    private readonly int[] waiting = new int[3];

    public ReaderWriterLockSlim() : this(LockRecursionPolicy.NoRecursion)
    {
    }

    private enum Mode
    {
        Read,
        UpgradeableRead,
        Write,
    }

    public LockRecursionPolicy RecursionPolicy { get; } = recursionPolicy;

    public int CurrentReadCount => holders[(int)Mode.Read].Count;

    public void Dispose()
    {
    }

    private int Depth(Mode mode)
    {
        lock (holders)
        {
            return holders[(int)mode].GetValueOrDefault(Environment.CurrentManagedThreadId);
        }
    }

    private bool IsHeldByOthers(Mode mode) => holders[(int)mode].Count > Math.Sign(Depth(mode));

    private bool CanEnter(Mode mode, bool holdsAny) => !IsHeldByOthers(Mode.Write) && mode switch
    {
        Mode.Read => holdsAny || waiting[(int)Mode.Write] == 0,
        Mode.UpgradeableRead => holdsAny || (!IsHeldByOthers(mode) && waiting[(int)Mode.Write] == 0),
        _ => !IsHeldByOthers(Mode.Read) && !IsHeldByOthers(Mode.UpgradeableRead),
    };

    private bool TryEnter(Mode mode, int milliseconds)
    {
        lock (holders)
        {
            bool reads =
                Depth(Mode.Read) > 0, writes = Depth(Mode.Write) > 0, mayUpgrade = Depth(Mode.UpgradeableRead) > 0;
            bool isForbidden = RecursionPolicy == LockRecursionPolicy.NoRecursion
                ? writes || Depth(mode) > 0 || (reads && !mayUpgrade)
                : mode != Mode.Read && reads && !writes && !mayUpgrade;
            if (isForbidden)
            {
                throw new LockRecursionException("The lock cannot be taken in this mode by a thread that holds it.");
            }

            if (!WaitToEnter(mode, reads || writes || mayUpgrade, milliseconds))
            {
                return false;
            }

            CollectionsMarshal.GetValueRefOrAddDefault(holders[(int)mode], Environment.CurrentManagedThreadId, out _)++;
            return true;
        }
    }

    private bool WaitToEnter(Mode mode, bool holdsAny, int milliseconds)
    {
        if (CanEnter(mode, holdsAny))
        {
            return true;
        }

        waiting[(int)mode]++;
        try
        {
            return Pump.WaitUntil(holders, () => CanEnter(mode, holdsAny), milliseconds);
        }
        finally
        {
            waiting[(int)mode]--;
            Monitor.PulseAll(holders);
        }
    }

    private void Exit(Mode mode)
    {
        lock (holders)
        {
            if (!holders[(int)mode].Remove(Environment.CurrentManagedThreadId, out int depth))
            {
                throw new SynchronizationLockException("The lock is being released without being held.");
            }

            if (depth > 1)
            {
                holders[(int)mode][Environment.CurrentManagedThreadId] = depth - 1;
            }

            Monitor.PulseAll(holders);
        }
    }
}
