namespace System;

/// <summary>A key that was pressed.</summary>
public readonly record struct ConsoleKeyInfo
{
    public ConsoleKeyInfo(char keyChar, ConsoleKey key, bool shift, bool alt, bool control)
    {
        (KeyChar, Key) = (keyChar, key);
        Modifiers = (ConsoleModifiers)((alt ? 1 : 0) | (shift ? 2 : 0) | (control ? 4 : 0));
    }

    public char KeyChar { get; }

    public ConsoleKey Key { get; }

    public ConsoleModifiers Modifiers { get; }
}
