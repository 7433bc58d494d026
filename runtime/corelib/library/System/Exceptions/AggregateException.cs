using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Text;

namespace System;

/// <summary>Several failures, reported as one.</summary>
public class AggregateException : Exception
{
    private const string DefaultMessage = "One or more errors occurred.";

    public AggregateException() : this(DefaultMessage)
    {
    }

    public AggregateException(string message) : this(message, new List<Exception>())
    {
    }

    public AggregateException(string message, Exception innerException)
        : this(message, new List<Exception> { Throw.IfNull(innerException, "innerException") })
    {
    }

    public AggregateException(params Exception[] innerExceptions) : this(DefaultMessage, innerExceptions)
    {
    }

    public AggregateException(IEnumerable<Exception> innerExceptions) : this(DefaultMessage, innerExceptions)
    {
    }

    public AggregateException(string message, params Exception[] innerExceptions)
        : this(message, (IEnumerable<Exception>)innerExceptions)
    {
    }

    public AggregateException(string message, IEnumerable<Exception> innerExceptions)
        : this(message, new List<Exception>(Throw.IfNull(innerExceptions, "innerExceptions")))
    {
    }

    private AggregateException(string message, List<Exception> inner)
        : base(message ?? DefaultMessage, inner.Count > 0 ? inner[0] : null)
    {
        InnerExceptions = inner.Contains(null)
            ? throw new ArgumentException("An element of innerExceptions was null.")
            : inner.AsReadOnly();
    }

    public ReadOnlyCollection<Exception> InnerExceptions { get; }

    public override string Message
    {
        get
        {
            string text = base.Message;
            var parts = new StringBuilder(text);
            for (int i = 0; i < InnerExceptions.Count; i++)
            {
                parts.Append(" (").Append(InnerExceptions[i].Message).Append(')');
            }

            return parts.ToString();
        }
    }

    public override Exception GetBaseException()
    {
        Exception cause = this;
        while (cause is AggregateException { InnerExceptions.Count: 1 })
        {
            cause = cause.InnerException;
        }

        return cause;
    }

    /// <summary>The failures that are not themselves aggregates, the least nested first.</summary>
    public AggregateException Flatten()
    {
        var leaves = new List<Exception>();
        var pending = new List<Exception>(InnerExceptions);
        for (int i = 0; i < pending.Count; i++)
        {
            if (pending[i] is AggregateException nested)
            {
                pending.AddRange(nested.InnerExceptions);
            }
            else
            {
                leaves.Add(pending[i]);
            }
        }

        return new AggregateException(base.Message, leaves);
    }

    public void Handle(Func<Exception, bool> predicate)
    {
        Throw.IfNull(predicate, "predicate");
        List<Exception> unhandled = new List<Exception>(InnerExceptions).FindAll(error => !predicate(error));
        if (unhandled.Count > 0)
        {
            throw new AggregateException(Message, unhandled);
        }
    }

    public override string ToString()
    {
        var text = new StringBuilder(base.ToString());
        for (int i = 1; i < InnerExceptions.Count; i++)
        {
            text.Append(
                "\n ---> (Inner Exception #").Append(i).Append(") ").Append(InnerExceptions[i]).Append("<---\n");
        }

        return text.ToString();
    }
}
