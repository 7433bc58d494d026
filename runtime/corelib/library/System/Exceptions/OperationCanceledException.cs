using System.Threading;

namespace System;

/// <summary>An operation gave up because it was asked to.</summary>
public class OperationCanceledException : SystemException
{
    public OperationCanceledException() : this(CancellationToken.None)
    {
    }

    public OperationCanceledException(CancellationToken token) : this("The operation was canceled.", null, token)
    {
    }

    public OperationCanceledException(string message) : base(message)
    {
    }

    public OperationCanceledException(string message, Exception innerException) : base(message, innerException)
    {
    }

    public OperationCanceledException(string message, CancellationToken token) : this(message, null, token)
    {
    }

    public OperationCanceledException(string message, Exception innerException, CancellationToken token)
        : base(message, innerException) => CancellationToken = token;

    public CancellationToken CancellationToken { get; }
}
