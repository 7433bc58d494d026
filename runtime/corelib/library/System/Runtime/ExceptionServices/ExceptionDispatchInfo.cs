using System.Diagnostics.CodeAnalysis;

namespace System.Runtime.ExceptionServices;

/// <summary>An exception with the trace that it had, to be thrown again elsewhere.</summary>
public sealed class ExceptionDispatchInfo
{
    private readonly long[] trace;

    private ExceptionDispatchInfo(Exception source)
    {
        SourceException = source;
        trace = source.trace;
    }

    public Exception SourceException { get; }

    public static ExceptionDispatchInfo Capture(Exception source) => new(System.Throw.IfNull(source, "source"));

    [DoesNotReturn]
    public static void Throw(Exception source) => JitHelpers.Rethrow(System.Throw.IfNull(source, "source"));

    [DoesNotReturn]
    public void Throw()
    {
        SourceException.trace = trace;
        JitHelpers.Rethrow(SourceException);
    }
}
