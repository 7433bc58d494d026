using System.Runtime.CompilerServices;
using System.Runtime.Serialization;

namespace System;

/// <summary>An argument is not valid.</summary>
public class ArgumentException : SystemException
{
    private readonly string paramName;

    public ArgumentException() : this(null, null, null)
    {
    }

    public ArgumentException(string message) : this(message, null, null)
    {
    }

    public ArgumentException(string message, Exception innerException) : this(message, null, innerException)
    {
    }

    public ArgumentException(string message, string paramName) : this(message, paramName, null)
    {
    }

    public ArgumentException(string message, string paramName, Exception innerException)
        : base(message ?? "Value does not fall within the expected range.", innerException)
    {
        this.paramName = paramName;
        HResult = unchecked((int)0x80070057);
    }

    protected ArgumentException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        paramName = info.GetString("ParamName");

    public virtual string ParamName => paramName;

    public override string Message =>
        string.IsNullOrEmpty(paramName) ? base.Message : base.Message + " (Parameter '" + paramName + "')";

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue("ParamName", paramName);
    }

    public static void ThrowIfNullOrEmpty(
        string argument, [CallerArgumentExpression("argument")] string paramName = null)
    {
        if (Throw.IfNull(argument, paramName).Length == 0)
        {
            Throw.Argument("The value cannot be an empty string.", paramName);
        }
    }

    public static void ThrowIfNullOrWhiteSpace(
        string argument, [CallerArgumentExpression("argument")] string paramName = null)
    {
        if (string.IsNullOrWhiteSpace(Throw.IfNull(argument, paramName)))
        {
            Throw.Argument("The value cannot be an empty string or composed entirely of whitespace.", paramName);
        }
    }
}
