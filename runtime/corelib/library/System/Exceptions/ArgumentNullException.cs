using System.Runtime.CompilerServices;

namespace System;

/// <summary>An argument is null, and must not be.</summary>
public class ArgumentNullException : ArgumentException
{
    private const string DefaultMessage = "Value cannot be null.";

    public ArgumentNullException() : base(DefaultMessage)
    {
    }

    public ArgumentNullException(string paramName) : base(DefaultMessage, paramName)
    {
    }

    public ArgumentNullException(string paramName, string message) : base(message ?? DefaultMessage, paramName)
    {
    }

    public ArgumentNullException(string message, Exception innerException) : base(
        message ?? DefaultMessage, innerException)
    {
    }

    public static void ThrowIfNull(object argument, [CallerArgumentExpression("argument")] string paramName = null) =>
        Throw.IfNull(argument, paramName);
}
