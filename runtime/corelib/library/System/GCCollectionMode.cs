namespace System;

/// <summary>How firmly a collection is asked for.</summary>
public enum GCCollectionMode
{
    Default,
    Forced,
    Optimized,
    Aggressive,
}
