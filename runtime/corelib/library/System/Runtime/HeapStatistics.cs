namespace System.Runtime;

/// <summary>The collector's totals, as the virtual machine writes them.</summary>
internal struct HeapStatistics
{
    // The bits of State. The last two are about the latest pause.
    public const long IsServer = 1;
    public const long HasBackgroundThread = 2;
    public const long IsInNoCollectionRegion = 4;
    public const long EndedInBackground = 8;
    public const long MovedObjects = 16;

    // How often each generation has been collected.
    public long Young;
    public long Middle;
    public long Old;
    public long AllocatedBytes;
    public long UsedBytes;
    public long CommittedBytes;
    public long Limit;
    public long OldBudgetPercent;
    public long TotalPauseTicks;
    public long LastIndex;
    public long LastGeneration;
    public long LastPauseTicks;
    public long LastBytesAfter;
    public long LastPromotedBytes;
    public long PendingFinalizers;
    public long State;

    public readonly bool Has(long bit) => (State & bit) != 0;
}
