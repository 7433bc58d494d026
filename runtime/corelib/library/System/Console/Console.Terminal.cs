namespace System;

// The host's streams need not be a terminal, so these act as .NET's do when the streams are redirected.
public static partial class Console
{
    public static bool IsOutputRedirected => true;

    public static bool IsErrorRedirected => true;

    public static bool IsInputRedirected => true;

    public static bool KeyAvailable => false;

    public static bool CursorVisible { get; set; }

    public static int CursorLeft => 0;

    public static int CursorTop => 0;

    public static int WindowWidth => 80;

    public static int WindowHeight => 24;

    public static string Title { get => field ?? ""; set; }

    public static ConsoleColor ForegroundColor { get; set; }

    public static ConsoleColor BackgroundColor { get; set; }

    public static void ResetColor() => ForegroundColor = BackgroundColor = default;

    public static void Clear()
    {
    }

    public static void Beep()
    {
    }

    public static void SetCursorPosition(int left, int top) =>
        Throw.IfNegative(Math.Min(left, top), left < 0 ? "left" : "top");

    /// <summary>Takes the next character of the input, which arrives a line at a time.</summary>
    public static ConsoleKeyInfo ReadKey(bool intercept = false)
    {
        int next = Read();
        char typed = next == '\n' || next < 0 ? '\r' : (char)next;
        bool isKey = char.IsAsciiLetterOrDigit(typed) || "\b\t\r\u001B ".Contains(typed);
        return new ConsoleKeyInfo(typed, isKey ? (ConsoleKey)char.ToUpperInvariant(typed) : ConsoleKey.None);
    }
}
