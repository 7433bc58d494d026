using System.Runtime;

namespace System;

/// <summary>The heap as the latest collection left it.</summary>
public readonly struct GCMemoryInfo
{
    private readonly HeapStatistics totals;

    internal GCMemoryInfo(HeapStatistics totals) => this.totals = totals;

    public long Index => totals.LastIndex;

    public int Generation => (int)totals.LastGeneration;

    public bool Concurrent => totals.Has(HeapStatistics.EndedInBackground);

    public bool Compacted => totals.Has(HeapStatistics.MovedObjects);

    public long HeapSizeBytes => totals.LastBytesAfter;

    public long PromotedBytes => totals.LastPromotedBytes;

    public long FragmentedBytes => Math.Max(totals.CommittedBytes - totals.UsedBytes, 0);

    public long TotalCommittedBytes => totals.CommittedBytes;

    public long MemoryLoadBytes => totals.CommittedBytes;

    public long TotalAvailableMemoryBytes => totals.Limit;

    public long HighMemoryLoadThresholdBytes => totals.Limit / 10 * 9;

    public long FinalizationPendingCount => totals.PendingFinalizers;

    public ReadOnlySpan<TimeSpan> PauseDurations => new[] { new TimeSpan(totals.LastPauseTicks), new TimeSpan(0) };
}
