namespace System;

internal enum ParseStatus
{
    Done,
    Malformed,
    Overflow,
}
