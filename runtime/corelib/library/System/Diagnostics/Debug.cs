namespace System.Diagnostics;

/// <summary>
/// Checks and notes that are compiled only when <c>DEBUG</c> is defined. Notes go to the error stream.
/// </summary>
public static class Debug
{
    [Conditional("DEBUG")]
    public static void Assert(bool condition, string message = null, string detailMessage = null)
    {
        if (!condition)
        {
            throw Failure(message, detailMessage);
        }
    }

    [Conditional("DEBUG")]
    public static void Fail(string message, string detailMessage = null) => throw Failure(message, detailMessage);

    [Conditional("DEBUG")]
    public static void Write(object value) => Console.Error.Write(value);

    [Conditional("DEBUG")]
    public static void WriteLine(object value) => Console.Error.WriteLine(value);

    [Conditional("DEBUG")]
    public static void WriteLine(string format, params object[] args) => Console.Error.WriteLine(Line(format, args));

    [Conditional("DEBUG")]
    public static void Print(string format, params object[] args) => Console.Error.WriteLine(Line(format, args));

    [Conditional("DEBUG")]
    public static void WriteLineIf(bool condition, object value) => Console.Error.Write(condition ? value + "\n" : "");

    private static string Line(string format, object[] args) => args.Length == 0 ? format : string.Format(format, args);

    private static Exception Failure(string message, string detail) =>
        new InvalidOperationException(("Assertion failed. " + message + " " + detail).Trim());
}
