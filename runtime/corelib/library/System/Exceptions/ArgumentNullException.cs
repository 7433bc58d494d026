using System.Runtime.CompilerServices;

namespace System;

/// <summary>An argument is null, and must not be.</summary>
public class ArgumentNullException : ArgumentException
{
    private const string DefaultMessage = "Value cannot be null.";
    private const int Code = unchecked((int)0x80004003);

    public ArgumentNullException() : this(null)
    {
    }

    public ArgumentNullException(string paramName) : this(paramName, (string)null)
    {
    }

    public ArgumentNullException(string paramName, string message) : base(message ?? DefaultMessage, paramName) =>
        HResult = Code;

    public ArgumentNullException(string message, Exception innerException) : base(
        message ?? DefaultMessage, innerException) => HResult = Code;

    public static void ThrowIfNull(object argument, [CallerArgumentExpression("argument")] string paramName = null) =>
        Throw.IfNull(argument, paramName);
}
