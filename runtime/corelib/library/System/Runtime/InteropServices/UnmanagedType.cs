namespace System.Runtime.InteropServices;

/// <summary>The forms that a parameter can take in native code.</summary>
public enum UnmanagedType
{
    Bool = 2,
    I1 = 3,
    U1 = 4,
    LPStr = 20,
    LPWStr = 21,
    FunctionPtr = 38,
    LPArray = 42,
    LPUTF8Str = 48,
}
