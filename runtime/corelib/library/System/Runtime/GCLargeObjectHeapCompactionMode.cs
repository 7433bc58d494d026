namespace System.Runtime;

/// <summary>Whether the next full collection that a script asks for compacts the heap.</summary>
public enum GCLargeObjectHeapCompactionMode
{
    Default = 1,
    CompactOnce = 2,
}
