using System;

namespace Claret;

/// <summary>An error that a function of the host returned, or a panic in one.</summary>
public sealed class HostException : Exception
{
    internal HostException(string message, object payload)
        : base(message)
    {
        Payload = payload;
    }

    internal object Payload { get; }
}
