namespace System;

// The host's streams need not be a terminal, so these act as .NET's do when the streams are redirected.
public static partial class Console
{
    public static bool IsOutputRedirected => true;

    public static bool IsErrorRedirected => true;

    public static bool IsInputRedirected => true;

    public static bool KeyAvailable => false;

    public static bool CursorVisible { get; set; }

    public static bool TreatControlCAsInput { get; set; }

    public static int CursorLeft { get => 0; set => SetCursorPosition(value, 0); }

    public static int CursorTop { get => 0; set => SetCursorPosition(0, value); }

    public static int WindowWidth { get => field > 0 ? field : 80; set; }

    public static int WindowHeight { get => field > 0 ? field : 24; set; }

    public static int BufferWidth { get => WindowWidth; set => WindowWidth = value; }

    public static int BufferHeight { get => WindowHeight; set => WindowHeight = value; }

    public static int LargestWindowWidth => WindowWidth;

    public static int LargestWindowHeight => WindowHeight;

    public static string Title { get => field ?? ""; set; }

    public static ConsoleColor ForegroundColor { get; set; }

    public static ConsoleColor BackgroundColor { get; set; }

    /// <summary>Never raised: an interrupt belongs to the host.</summary>
    public static event ConsoleCancelEventHandler CancelKeyPress;

    public static (int Left, int Top) GetCursorPosition() => (0, 0);

    public static void SetWindowSize(int width, int height) => (WindowWidth, WindowHeight) = (width, height);

    public static void SetBufferSize(int width, int height) => SetWindowSize(width, height);

    public static void ResetColor() => ForegroundColor = BackgroundColor = default;

    public static void Clear()
    {
    }

    public static void Beep()
    {
    }

    public static void Beep(int frequency, int duration) => Beep();

    public static void SetCursorPosition(int left, int top) =>
        Throw.IfNegative(Math.Min(left, top), left < 0 ? "left" : "top");

    /// <summary>Takes the next character of the input, which arrives a line at a time.</summary>
    public static ConsoleKeyInfo ReadKey(bool intercept = false)
    {
        int next = Read();
        char typed = next == '\n' || next < 0 ? '\r' : (char)next;
        bool isKey = char.IsAsciiLetterOrDigit(typed) || "\b\t\r\u001B ".Contains(typed);
        ConsoleKey key = isKey ? (ConsoleKey)char.ToUpperInvariant(typed) : ConsoleKey.None;
        return new ConsoleKeyInfo(typed, key, char.IsAsciiLetterUpper(typed), false, false);
    }
}
