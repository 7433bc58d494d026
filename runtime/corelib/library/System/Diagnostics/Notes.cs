namespace System.Diagnostics;

/// <summary>Writes what <see cref="Debug"/> and <see cref="Trace"/> are given to the error stream.</summary>
internal static class Notes
{
    public static int IndentLevel;
    public static int IndentSize = 4;

    private static bool isInLine;

    public static void Write(bool condition, object value, string category, bool endsLine)
    {
        if (condition)
        {
            string indent = new string(' ', isInLine ? 0 : IndentLevel * IndentSize);
            Console.Error.Write(indent + (category == null ? "" : category + ": ") + value + (endsLine ? "\n" : ""));
            isInLine = !endsLine;
        }
    }

    public static void Format(string category, string format, object[] args) =>
        Write(true, args is null or [] ? format : string.Format(format, args), category, true);

    public static Exception Failure(string message, string detail) =>
        new InvalidOperationException(("Assertion failed. " + message + " " + detail).Trim());
}
