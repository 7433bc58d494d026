using System.Runtime;
using System.Threading;

namespace System;

/// <summary>Controls the garbage collector, and tells what it has done.</summary>
public static class GC
{
    private const int PollMilliseconds = 5;

    /// <summary>How much of the old generation's budget may be left when a full collection is announced.</summary>
    private static int notificationPercent;
    private static long announcedCollections;

    public static int MaxGeneration => 2;

    internal static HeapStatistics Statistics
    {
        get
        {
            ReadStatistics(out var statistics);
            return statistics;
        }
    }

    public static void Collect() => Run(2, true, GCSettings.TakeCompactionRequest());

    public static void Collect(int generation) => Collect(generation, GCCollectionMode.Default, true, false);

    public static void Collect(int generation, GCCollectionMode mode) =>
        Collect(generation, mode, true, mode == GCCollectionMode.Aggressive);

    public static void Collect(int generation, GCCollectionMode mode, bool blocking) =>
        Collect(generation, mode, blocking, mode == GCCollectionMode.Aggressive);

    public static void Collect(int generation, GCCollectionMode mode, bool blocking, bool compacting)
    {
        Throw.IfNegative(generation, "generation");
        if (mode != GCCollectionMode.Optimized || generation < 2 || Statistics.OldBudgetPercent >= 70)
        {
            compacting |= blocking && generation >= 2 && GCSettings.TakeCompactionRequest();
            Run(generation, blocking, blocking && compacting);
        }
    }

    public static extern void WaitForPendingFinalizers();

    public static void KeepAlive(object obj) => Intrinsic.KeepAlive(obj);

    public static void SuppressFinalize(object obj) => Suppress(Throw.IfNull(obj, "obj"));

    public static void ReRegisterForFinalize(object obj) => Register(Throw.IfNull(obj, "obj"));

    public static int GetGeneration(object obj) => GenerationOf(Throw.IfNull(obj, "obj"));

    public static int GetGeneration(WeakReference wo) => GetGeneration(Throw.IfNull(wo, "wo").Target);

    public static int CollectionCount(int generation)
    {
        Throw.IfNegative(generation, "generation");
        var totals = Statistics;
        return (int)(generation switch { 0 => totals.Young, 1 => totals.Middle, 2 => totals.Old, _ => 0 });
    }

    public static long GetTotalMemory(bool forceFullCollection)
    {
        if (forceFullCollection)
        {
            Collect();
            WaitForPendingFinalizers();
            Collect();
        }

        return Statistics.UsedBytes;
    }

    public static long GetTotalAllocatedBytes(bool precise = false) => Statistics.AllocatedBytes;

    public static extern long GetAllocatedBytesForCurrentThread();

    public static TimeSpan GetTotalPauseDuration() => new TimeSpan(Statistics.TotalPauseTicks);

    public static GCMemoryInfo GetGCMemoryInfo() => new GCMemoryInfo(Statistics);

    public static T[] AllocateArray<T>(int length, bool pinned = false) => new T[length];

    public static T[] AllocateUninitializedArray<T>(int length, bool pinned = false) => new T[length];

    public static void AddMemoryPressure(long bytesAllocated) =>
        ChangePressure(Positive(bytesAllocated, "bytesAllocated"));

    public static void RemoveMemoryPressure(long bytesAllocated) =>
        ChangePressure(-Positive(bytesAllocated, "bytesAllocated"));

    public static bool TryStartNoGCRegion(long totalSize) => StartRegion(Positive(totalSize, "totalSize")) switch
    {
        RegionStatus.Done => true,
        RegionStatus.AlreadyStarted => throw new InvalidOperationException("The NoGCRegion mode is already on."),
        _ => false,
    };

    public static bool TryStartNoGCRegion(long totalSize, bool disallowFullBlockingGC) => TryStartNoGCRegion(totalSize);

    public static bool TryStartNoGCRegion(long totalSize, long lohSize) => TryStartNoGCRegion(totalSize);

    public static void EndNoGCRegion()
    {
        var status = EndRegion();
        if (status != RegionStatus.Done)
        {
            Throw.InvalidOperation(
                status == RegionStatus.Induced ? "Garbage collection was induced in NoGCRegion mode"
                : status == RegionStatus.Exceeded ? "Allocated memory exceeds specified memory for NoGCRegion mode"
                : "NoGCRegion mode must be set");
        }
    }

    public static void RegisterForFullGCNotification(int maxGenerationThreshold, int largeObjectHeapThreshold)
    {
        if (maxGenerationThreshold is < 1 or > 99 || largeObjectHeapThreshold is < 1 or > 99)
        {
            Throw.OutOfRange("maxGenerationThreshold", "Argument must be between 1 and 99.");
        }

        announcedCollections = Statistics.Old;
        notificationPercent = Math.Max(maxGenerationThreshold, largeObjectHeapThreshold);
    }

    public static void CancelFullGCNotification() => notificationPercent = 0;

    public static GCNotificationStatus WaitForFullGCApproach(int millisecondsTimeout = -1) =>
        WaitForFullCollection(millisecondsTimeout, false);

    public static GCNotificationStatus WaitForFullGCComplete(int millisecondsTimeout = -1) =>
        WaitForFullCollection(millisecondsTimeout, true);

    /// <summary>Scales the pause that the host asked the collector to stay under.</summary>
    internal static extern void SetPauseTarget(int percent);

    private static GCNotificationStatus WaitForFullCollection(int timeout, bool untilComplete)
    {
        if (notificationPercent == 0)
        {
            return GCNotificationStatus.NotApplicable;
        }

        for (long waited = 0; notificationPercent != 0; waited += PollMilliseconds)
        {
            var totals = Statistics;
            bool isNear = totals.OldBudgetPercent >= 100 - notificationPercent;
            if (totals.Old > announcedCollections || (isNear && !untilComplete))
            {
                announcedCollections = untilComplete ? totals.Old : announcedCollections;
                return GCNotificationStatus.Succeeded;
            }

            if (timeout >= 0 && waited >= timeout)
            {
                return GCNotificationStatus.Timeout;
            }

            Thread.Sleep(PollMilliseconds);
        }

        return GCNotificationStatus.Canceled;
    }

    private static long Positive(long value, string name) =>
        value > 0 ? value : throw new ArgumentOutOfRangeException(name, "Positive number required.");

    private static extern void Run(int generation, bool blocking, bool compacting);

    private static extern void Suppress(object value);

    private static extern void Register(object value);

    private static extern int GenerationOf(object value);

    private static extern void ChangePressure(long bytes);

    private static extern void ReadStatistics(out HeapStatistics statistics);

    private static extern RegionStatus StartRegion(long bytes);

    private static extern RegionStatus EndRegion();

    private enum RegionStatus
    {
        Done,
        AlreadyStarted,
        TooLarge,
        NotStarted,
        Induced,
        Exceeded,
    }
}
