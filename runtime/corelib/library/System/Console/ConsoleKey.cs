namespace System;

/// <summary>The usual keys of a keyboard.</summary>
public enum ConsoleKey
{
    None = 0,
    Backspace = 8,
    Tab = 9,
    Enter = 13,
    Escape = 27,
    Spacebar = 32, PageUp, PageDown, End, Home, LeftArrow, UpArrow, RightArrow, DownArrow,
    Insert = 45, Delete,
    D0 = 48, D1, D2, D3, D4, D5, D6, D7, D8, D9,
    A = 65, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    NumPad0 = 96, NumPad1, NumPad2, NumPad3, NumPad4, NumPad5, NumPad6, NumPad7, NumPad8, NumPad9,
    Multiply = 106, Add, Separator, Subtract, Decimal, Divide,
    OemPlus = 187, OemComma, OemMinus, OemPeriod,
    F1 = 112, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
}
