using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.Serialization;

namespace System;

/// <summary>The base of all that can be thrown.</summary>
public class Exception : ISerializable
{
    private const int DefaultResult = unchecked((int)0x80131500);

    /// <summary>The return addresses that throwing crossed. Only the virtual machine makes or reads one.</summary>
    internal long[] trace;
    private readonly string message;
    private readonly Exception innerException;
    private Details details;

    public Exception()
    {
    }

    public Exception(string message) => this.message = message;

    public Exception(string message, Exception innerException)
    {
        this.message = message;
        this.innerException = innerException;
    }

    protected Exception(SerializationInfo info, StreamingContext context)
        : this(info.GetString("Message"), (Exception)info.GetValue("InnerException", typeof(Exception))) =>
        HResult = info.GetInt32("HResult");

    public virtual string Message => message ?? "Exception of type '" + GetType().ToString() + "' was thrown.";

    public Exception InnerException => innerException;

    public virtual string StackTrace => trace == null ? null : FormatTrace(this);

    public virtual IDictionary Data => (details ??= new Details()).Data ??= new Dictionary<object, object>();

    public MethodBase TargetSite => null;

    public virtual string Source
    {
        get => details?.Source;
        set => (details ??= new Details()).Source = value;
    }

    public virtual string HelpLink
    {
        get => details?.HelpLink;
        set => (details ??= new Details()).HelpLink = value;
    }

    public int HResult
    {
        get => details == null ? DefaultResult : details.Result;
        set => (details ??= new Details()).Result = value;
    }

    public virtual Exception GetBaseException()
    {
        var innermost = this;
        while (innermost.innerException != null)
        {
            innermost = innermost.innerException;
        }

        return innermost;
    }

    public virtual void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        info.AddValue("Message", message);
        info.AddValue("InnerException", innerException);
        info.AddValue("HResult", HResult);
    }

    public override string ToString()
    {
        string text = GetType().ToString(), said = Message, frames = StackTrace;
        if (!string.IsNullOrEmpty(said))
        {
            text = text + ": " + said;
        }

        if (innerException != null)
        {
            text = text + "\n ---> " + innerException.ToString() + "\n   --- End of inner exception stack trace ---";
        }

        return string.IsNullOrEmpty(frames) ? text : text + "\n" + frames;
    }

    private static extern string FormatTrace(Exception exception);

    /// <summary>What few exceptions have, kept apart so that the others stay small.</summary>
    private sealed class Details
    {
        public IDictionary Data;
        public string Source;
        public string HelpLink;
        public int Result = DefaultResult;
    }
}
