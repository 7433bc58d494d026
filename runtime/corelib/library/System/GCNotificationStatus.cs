namespace System;

/// <summary>How a wait for a full collection ended.</summary>
public enum GCNotificationStatus
{
    Succeeded,
    Failed,
    Canceled,
    Timeout,
    NotApplicable,
}
