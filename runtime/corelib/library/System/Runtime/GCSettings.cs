namespace System.Runtime;

/// <summary>The collector's settings that a script can see or change.</summary>
public static class GCSettings
{
    private static GCLatencyMode? chosenLatency;
    private static bool compactsOnce;

    public static bool IsServerGC => GC.Statistics.Has(HeapStatistics.IsServer);

    /// <summary>Low latency halves the host's pause target, and batch mode allows ten times as much.</summary>
    public static GCLatencyMode LatencyMode
    {
        get
        {
            var totals = GC.Statistics;
            var usual = totals.Has(HeapStatistics.HasBackgroundThread)
                ? GCLatencyMode.Interactive
                : GCLatencyMode.Batch;
            return totals.Has(HeapStatistics.IsInNoCollectionRegion)
                ? GCLatencyMode.NoGCRegion
                : chosenLatency ?? usual;
        }
        set
        {
            if (value is < GCLatencyMode.Batch or > GCLatencyMode.SustainedLowLatency)
            {
                Throw.OutOfRange("value", "Enum value was out of legal range.");
            }

            chosenLatency = value;
            GC.SetPauseTarget(value == GCLatencyMode.Batch ? 1000 : value == GCLatencyMode.Interactive ? 100 : 50);
        }
    }

    public static GCLargeObjectHeapCompactionMode LargeObjectHeapCompactionMode
    {
        get => compactsOnce ? GCLargeObjectHeapCompactionMode.CompactOnce : GCLargeObjectHeapCompactionMode.Default;
        set => compactsOnce = value == GCLargeObjectHeapCompactionMode.CompactOnce;
    }

    internal static bool TakeCompactionRequest() => Intrinsic.Exchange(ref compactsOnce, false);
}
