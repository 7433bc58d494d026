using System.Threading;

namespace System;

public delegate void AsyncCallback(IAsyncResult ar);

/// <summary>An operation in progress, as APIs older than tasks see it.</summary>
public interface IAsyncResult
{
    object AsyncState { get; }

    WaitHandle AsyncWaitHandle { get; }

    bool CompletedSynchronously { get; }

    bool IsCompleted { get; }
}
