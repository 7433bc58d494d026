namespace System.Runtime;

/// <summary>How the collector trades pauses against throughput.</summary>
public enum GCLatencyMode
{
    Batch,
    Interactive,
    LowLatency,
    SustainedLowLatency,
    NoGCRegion,
}
