namespace System;

/// <summary>A key that was pressed.</summary>
public readonly struct ConsoleKeyInfo
{
    internal ConsoleKeyInfo(char keyChar, ConsoleKey key)
    {
        KeyChar = keyChar;
        Key = key;
    }

    public char KeyChar { get; }

    public ConsoleKey Key { get; }
}
