namespace System;

public delegate void UnhandledExceptionEventHandler(object sender, UnhandledExceptionEventArgs e);

/// <summary>An exception that nothing caught.</summary>
public class UnhandledExceptionEventArgs(object exception, bool isTerminating) : EventArgs
{
    public object ExceptionObject => exception;

    public bool IsTerminating => isTerminating;
}
