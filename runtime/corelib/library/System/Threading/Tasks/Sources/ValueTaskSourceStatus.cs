namespace System.Threading.Tasks.Sources;

/// <summary>How far the operation of a value task's source has come.</summary>
public enum ValueTaskSourceStatus
{
    Pending,
    Succeeded,
    Faulted,
    Canceled,
}
