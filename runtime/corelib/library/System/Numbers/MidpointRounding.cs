namespace System;

/// <summary>Which way a number is rounded.</summary>
public enum MidpointRounding
{
    ToEven,
    AwayFromZero,
    ToZero,
    ToNegativeInfinity,
    ToPositiveInfinity,
}
