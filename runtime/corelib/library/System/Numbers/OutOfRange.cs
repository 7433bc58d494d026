namespace System;

/// <summary>What a conversion does with a number that does not fit.</summary>
internal enum OutOfRange
{
    Throw,
    Saturate,
    Truncate,
}
