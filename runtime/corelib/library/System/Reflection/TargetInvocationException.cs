namespace System.Reflection;

/// <summary>Wraps what a method threw when reflection called it.</summary>
public sealed class TargetInvocationException : ApplicationException
{
    public TargetInvocationException(Exception inner)
        : base("Exception has been thrown by the target of an invocation.", inner)
    {
    }

    public TargetInvocationException(string message, Exception inner) : base(message, inner)
    {
    }
}
