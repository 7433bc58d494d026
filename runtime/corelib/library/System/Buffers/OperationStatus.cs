namespace System.Buffers;

/// <summary>How far a conversion got.</summary>
public enum OperationStatus
{
    Done,
    DestinationTooSmall,
    NeedMoreData,
    InvalidData,
}
